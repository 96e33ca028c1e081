float4 real = as_float4(bytes);
uint4 whole = bytes;
switch (type) {
case CLK_UNORM_INT8:
  real = convert_float4(as_uchar4(bytes.x)) / 255.0f;
  break;
case CLK_UNORM_INT16:
  real = convert_float4(as_ushort4(bytes.xy)) / 65535.0f;
  break;
case CLK_SNORM_INT8:
  real = fmax(convert_float4(as_char4(bytes.x)) / 127.0f, -1.0f);
  break;
case CLK_SNORM_INT16:
  real = fmax(convert_float4(as_short4(bytes.xy)) / 32767.0f, -1.0f);
  break;
case CLK_HALF_FLOAT:
  real = convert_float4(as_half4(bytes.xy));
  break;
case CLK_UNORM_SHORT_565:
case CLK_UNORM_SHORT_555:
case CLK_UNORM_INT_101010:
case CLK_UNORM_INT_101010_2: {
  uint4 largest = packed_largest(type);
  uint4 fields = bytes.xxxx >> packed_shift(type) & largest;
  real = convert_float4(fields) / convert_float4(max(largest, 1u));
  break;
}
case CLK_SIGNED_INT8:
  whole = convert_uint4(as_char4(bytes.x));
  break;
case CLK_SIGNED_INT16:
  whole = convert_uint4(as_short4(bytes.xy));
  break;
case CLK_UNSIGNED_INT8:
  whole = convert_uint4(as_uchar4(bytes.x));
  break;
case CLK_UNSIGNED_INT16:
  whole = convert_uint4(as_ushort4(bytes.xy));
  break;
}
if (order >= CLK_sRGB && order <= CLK_sBGRA) {
  float3 curve = powr((real.xyz + 0.055f) / 1.055f, (float3)2.4f);
  curve = real.xyz == 1.0f ? 1.0f : curve;
  real.xyz = real.xyz <= 0.04045f ? real.xyz / 12.92f : curve;
}

bool is_integer = type >= CLK_SIGNED_INT8 && type <= CLK_UNSIGNED_INT32;
uint4 stored = is_integer ? whole : as_uint4(real);
uint one = is_integer ? 1 : as_uint(1.0f);
switch (order) {
case CLK_R:
case CLK_Rx:
case CLK_DEPTH:
  return (uint4)(stored.x, 0, 0, one);
case CLK_A:
  return (uint4)(0, 0, 0, stored.x);
case CLK_RG:
case CLK_RGx:
  return (uint4)(stored.xy, 0, one);
case CLK_RA:
  return (uint4)(stored.x, 0, 0, stored.y);
case CLK_RGB:
case CLK_RGBx:
case CLK_sRGB:
case CLK_sRGBx:
  return (uint4)(stored.xyz, one);
case CLK_INTENSITY:
  return stored.xxxx;
case CLK_LUMINANCE:
  return (uint4)(stored.xxx, one);
case CLK_BGRA:
case CLK_sBGRA:
  return stored.zyxw;
case CLK_ARGB:
  return stored.yzwx;
case CLK_ABGR:
  return stored.wzyx;
default:
  return stored;
}
