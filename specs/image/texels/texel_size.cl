int channels = 4;
switch (order) {
case CLK_R:
case CLK_A:
case CLK_Rx:
case CLK_DEPTH:
case CLK_INTENSITY:
case CLK_LUMINANCE:
  channels = 1;
  break;
case CLK_RG:
case CLK_RA:
case CLK_RGx:
  channels = 2;
  break;
case CLK_RGB:
case CLK_sRGB:
  channels = 3;
  break;
}
switch (type) {
case CLK_UNORM_SHORT_565:
case CLK_UNORM_SHORT_555:
  return 2;
case CLK_UNORM_INT_101010:
case CLK_UNORM_INT_101010_2:
  return 4;
case CLK_SNORM_INT8:
case CLK_UNORM_INT8:
case CLK_SIGNED_INT8:
case CLK_UNSIGNED_INT8:
  return channels;
case CLK_SIGNED_INT32:
case CLK_UNSIGNED_INT32:
case CLK_FLOAT:
  return 4 * channels;
default:
  return 2 * channels;
}
