// Descriptors as ROCm's runtime lays them out, with ones in the bits around each field.
void differs(int line);
#define EXPECT(CONDITION) if (!(CONDITION)) differs(__LINE__)
#define IMAGE(TYPE, WORDS) __builtin_astype(&WORDS[0], read_only TYPE)

// 16384 by 9000 by 8192.
static constant uint volume[12] = {~0u, ~0u, 0xf0003fff | 8999 << 14, ~0u, ~0u, ~0u, ~0u, ~0u, 0, 0, 16384};
static constant uint layers[12] = {~0u, ~0u, 0x3fff, ~0u, 0xffffe000 | 4, ~0u, ~0u, ~0u, 0, 0, 3};
static constant uint buffer[12] = {~0u, ~0u, ~0u, ~0u, 0, 0, 0, 0, 0, 0, 1 << 27};

// The numbers are those of hsa_ext_image.h.
#define FORMAT(WORD, QUERY, NUMBER, NAME)                                      \
  static constant uint QUERY##NUMBER[12] = {[WORD] = NUMBER};                  \
  EXPECT(get_image_channel_##QUERY(IMAGE(image2d_t, QUERY##NUMBER)) == CLK_##NAME)
#define TYPE(NUMBER, NAME) FORMAT(8, data_type, NUMBER, NAME)
#define ORDER(NUMBER, NAME) FORMAT(9, order, NUMBER, NAME)

kernel void check(void) {
  EXPECT(all(get_image_dim(IMAGE(image3d_t, volume)) == (int4)(16384, 9000, 8192, 0)));
  EXPECT(all(get_image_dim(IMAGE(image2d_array_t, layers)) == (int2)(3, 1)));
  EXPECT(get_image_array_size(IMAGE(image1d_array_t, layers)) == 5);
  EXPECT(get_image_width(IMAGE(image1d_buffer_t, buffer)) == 1 << 27);

  TYPE(0, SNORM_INT8); TYPE(1, SNORM_INT16); TYPE(2, UNORM_INT8); TYPE(3, UNORM_INT16); TYPE(4, UNORM_INT24);
  TYPE(5, UNORM_SHORT_555); TYPE(6, UNORM_SHORT_565); TYPE(7, UNORM_INT_101010);
  TYPE(8, SIGNED_INT8); TYPE(9, SIGNED_INT16); TYPE(10, SIGNED_INT32);
  TYPE(11, UNSIGNED_INT8); TYPE(12, UNSIGNED_INT16); TYPE(13, UNSIGNED_INT32); TYPE(14, HALF_FLOAT); TYPE(15, FLOAT);

  ORDER(0, A); ORDER(1, R); ORDER(2, Rx); ORDER(3, RG); ORDER(4, RGx); ORDER(5, RA); ORDER(6, RGB); ORDER(7, RGBx);
  ORDER(8, RGBA); ORDER(9, BGRA); ORDER(10, ARGB); ORDER(11, ABGR);
  ORDER(12, sRGB); ORDER(13, sRGBx); ORDER(14, sRGBA); ORDER(15, sBGRA);
  ORDER(16, INTENSITY); ORDER(17, LUMINANCE); ORDER(18, DEPTH); ORDER(19, DEPTH_STENCIL);
}

// Levels 2 to 6 before gfx12, and 2 to 12 on it.
static constant uint mipmap[12] = {0, 2 << 25, 0, 6 << 16 | 2 << 12};
// The logarithm is 2 before gfx12, and 4 on it.
static constant uint multisampled[12] = {0, 0, 0, 2 << 16};

kernel void levels(global int *count) { *count = get_image_num_mip_levels(IMAGE(image2d_t, mipmap)); }
kernel void samples(global int *count) { *count = get_image_num_samples(IMAGE(image2d_msaa_t, multisampled)); }
