// Sharpens an image by taking a share of its four neighbours from each pixel.
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void sharpen(read_only image2d_t in, write_only image2d_t out, float amount) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (any(at >= get_image_dim(out)))
    return;
  float4 centre = read_imagef(in, edge, at);
  float4 around = read_imagef(in, edge, at + (int2)(1, 0)) + read_imagef(in, edge, at - (int2)(1, 0)) +
                  read_imagef(in, edge, at + (int2)(0, 1)) + read_imagef(in, edge, at - (int2)(0, 1));
  write_imagef(out, at, mad(centre - 0.25f * around, amount, centre));
}
