// cvt, with each directed rounding, and prmt.

// The nearest value is moved one step if it lies on the wrong side. `Wide` holds both it and x exactly.
#define CONVERT(name, To, From, Wide, next) \
  MODEL("llvm.nvvm." name ".rp", To, From x) { \
    return (Wide)(To)x < (Wide)x ? next((To)x, INFINITY) : (To)x; \
  } \
  MODEL("llvm.nvvm." name ".rm", To, From x) { \
    return (Wide)(To)x > (Wide)x ? next((To)x, -INFINITY) : (To)x; \
  } \
  MODEL("llvm.nvvm." name ".rz", To, From x) { \
    return (x > 0 ? (Wide)(To)x > (Wide)x : (Wide)(To)x < (Wide)x) ? next((To)x, 0) : (To)x; \
  }

CONVERT("i2f", float, int, double, __builtin_nextafterf)
CONVERT("ui2f", float, uint, double, __builtin_nextafterf)
CONVERT("d2f", float, double, double, __builtin_nextafterf)
CONVERT("ll2f", float, long, __int128, __builtin_nextafterf)
CONVERT("ull2f", float, ulong, __int128, __builtin_nextafterf)
CONVERT("ll2d", double, long, __int128, __builtin_nextafter)
CONVERT("ull2d", double, ulong, __int128, __builtin_nextafter)

// A selector's fourth bit asks for copies of its byte's sign.
MODEL("llvm.nvvm.prmt", uint, uint low, uint high, uint selectors) {
  uint result = 0;
  for (int i = 0; i < 4; ++i, selectors >>= 4) {
    char chosen = ((ulong)high << 32 | low) >> 8 * (selectors & 7);
    result |= (uint)(uchar)(selectors & 8 ? chosen >> 7 : chosen) << 8 * i;
  }
  return result;
}
