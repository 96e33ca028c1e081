switch (order) {
case CLK_A:
  color = color.wwww;
  break;
case CLK_RA:
  color = color.xwww;
  break;
case CLK_BGRA:
case CLK_sBGRA:
  color = color.zyxw;
  break;
case CLK_ARGB:
  color = color.wxyz;
  break;
case CLK_ABGR:
  color = color.wzyx;
  break;
}
float4 real = as_float4(color);
// A normalized channel takes a NaN as 0.
float4 number = real == real ? real : 0.0f;
float4 unit = clamp(number, 0.0f, 1.0f);
if (order >= CLK_sRGB && order <= CLK_sBGRA) {
  float3 curve = 1.055f * powr(unit.xyz, (float3)(1.0f / 2.4f)) - 0.055f;
  unit.xyz = unit.xyz < 0.0031308f ? 12.92f * unit.xyz : curve;
}

int4 channels;
switch (type) {
case CLK_UNORM_INT8:
  channels = convert_int4(rint(unit * 255.0f));
  break;
case CLK_UNORM_INT16:
  channels = convert_int4(rint(unit * 65535.0f));
  break;
case CLK_SNORM_INT8:
  channels = convert_int4(rint(clamp(number * 127.0f, -128.0f, 127.0f)));
  break;
case CLK_SNORM_INT16:
  channels = convert_int4(rint(clamp(number * 32767.0f, -32768.0f, 32767.0f)));
  break;
case CLK_SIGNED_INT8:
  channels = clamp(as_int4(color), -128, 127);
  break;
case CLK_SIGNED_INT16:
  channels = clamp(as_int4(color), -32768, 32767);
  break;
case CLK_UNSIGNED_INT8:
  channels = as_int4(min(color, 255u));
  break;
case CLK_UNSIGNED_INT16:
  channels = as_int4(min(color, 65535u));
  break;
case CLK_HALF_FLOAT:
  return as_uint2(convert_half4(real)).xyxy;
case CLK_UNORM_SHORT_565:
case CLK_UNORM_SHORT_555:
case CLK_UNORM_INT_101010:
case CLK_UNORM_INT_101010_2: {
  float4 scaled = unit * convert_float4(packed_largest(type));
  uint4 fields = convert_uint4(rint(scaled)) << packed_shift(type);
  return fields.x | fields.y | fields.z | fields.w;
}
default:
  return color;
}
if (texel_size(CLK_R, type) == 1)
  return as_uint(convert_uchar4(channels));
return as_uint2(convert_ushort4(channels)).xyxy;
