// The instructions that name a rounding mode, run by the host in that mode.

// `mode` is numbered as FLT_ROUNDS. Volatile keeps the arithmetic between the two switches.
#define ROUNDED(name, mode, Result, Operand, flush, value, ...) \
  MODEL(name, Result, __VA_ARGS__) { \
    __builtin_set_flt_rounds(mode); \
    volatile Operand x = flush(a); \
    volatile Result result = value; \
    __builtin_set_flt_rounds(1); \
    return flush(result); \
  }

#define KEEP(x) (x)
#define FLUSH(x) _Generic((x), float: __model_flush(x), default: (x))

#define ARITHMETIC(suffix, mode, T, flush, sqrt, fma) \
  ROUNDED("llvm.nvvm.add." suffix, mode, T, T, flush, x + flush(b), T a, T b) \
  ROUNDED("llvm.nvvm.mul." suffix, mode, T, T, flush, x * flush(b), T a, T b) \
  ROUNDED("llvm.nvvm.div." suffix, mode, T, T, flush, x / flush(b), T a, T b) \
  ROUNDED("llvm.nvvm.rcp." suffix, mode, T, T, flush, 1 / x, T a) \
  ROUNDED("llvm.nvvm.sqrt." suffix, mode, T, T, flush, sqrt(x), T a) \
  ROUNDED("llvm.nvvm.fma." suffix, mode, T, T, flush, fma(x, flush(b), flush(c)), T a, T b, T c)

// `end` is the first power of two past the type.
#define SATURATED(T, x, least, end) ((x) != (x) ? 0 : (x) <= (least) ? (T)(least) : (x) >= (end) ? ~(T)(least) : (T)(x))

#define TO_INTEGERS(from, suffix, T, flush, whole) \
  MODEL("llvm.nvvm." from "2i." suffix, int, T a) { return SATURATED(int, whole(flush(a)), -0x1p31, 0x1p31); } \
  MODEL("llvm.nvvm." from "2ui." suffix, uint, T a) { return SATURATED(uint, whole(flush(a)), 0, 0x1p32); } \
  MODEL("llvm.nvvm." from "2ll." suffix, long, T a) { return SATURATED(long, whole(flush(a)), -0x1p63, 0x1p63); } \
  MODEL("llvm.nvvm." from "2ull." suffix, ulong, T a) { return SATURATED(ulong, whole(flush(a)), 0, 0x1p64); }

#define IN_MODE(name, mode, whole) \
  ARITHMETIC(name ".f", mode, float, KEEP, __builtin_sqrtf, __builtin_fmaf) \
  ARITHMETIC(name ".ftz.f", mode, float, FLUSH, __builtin_sqrtf, __builtin_fmaf) \
  ARITHMETIC(name ".d", mode, double, KEEP, __builtin_sqrt, __builtin_fma) \
  ROUNDED("fma." name ".f32 $0, $1, $2, $3;", mode, float, float, KEEP, __builtin_fmaf(x, b, c), float a, float b, float c) \
  ROUNDED("llvm.nvvm.d2f." name ".ftz", mode, float, double, FLUSH, (float)x, double a) \
  TO_INTEGERS("f", name, float, KEEP, whole) \
  TO_INTEGERS("f", name ".ftz", float, FLUSH, whole) \
  TO_INTEGERS("d", name, double, KEEP, whole)

IN_MODE("rz", 0, __builtin_trunc)
IN_MODE("rn", 1, __builtin_rint)
IN_MODE("rp", 2, __builtin_ceil)
IN_MODE("rm", 3, __builtin_floor)
