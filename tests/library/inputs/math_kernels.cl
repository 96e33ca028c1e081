// A kernel for each math function, on vectors of WIDTH lanes of ELEMENT. BITS is
// the unsigned type of that size.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define PASTE(A, B) A##B
#define VECTOR(ELEMENT, WIDTH) PASTE(ELEMENT, WIDTH)
typedef VECTOR(ELEMENT, WIDTH) Real;
typedef VECTOR(BITS, WIDTH) Bits;
typedef VECTOR(int, WIDTH) Int;

#define KERNEL(NAME, STATEMENTS)                                               \
  kernel void call_##NAME(global Real *x, global Real *y, global Int *n) {     \
    uint i = __builtin_amdgcn_workitem_id_x();                                 \
    STATEMENTS;                                                                \
  }
#define UNARY(F) KERNEL(F, x[i] = F(x[i]))
#define BINARY(F) KERNEL(F, x[i] = F(x[i], y[i]))
#define TERNARY(F) KERNEL(F, x[i] = F(x[i], y[i], y[i + 256]))
#define WITH_INT(F) KERNEL(F, x[i] = F(x[i], n[i]))
#define GIVES_REAL(F) KERNEL(F, Real out; x[i] = F(x[i], &out); y[i] = out)
#define GIVES_INT(F) KERNEL(F, Int out; x[i] = F(x[i], &out); n[i] = out)

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(acospi) UNARY(asin) UNARY(asinh) UNARY(asinpi)
UNARY(atan) UNARY(atanh) UNARY(atanpi) UNARY(cbrt) UNARY(ceil) UNARY(cos)
UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp10)
UNARY(exp2) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(lgamma) UNARY(log)
UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(rint) UNARY(round)
UNARY(rsqrt) UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(sqrt) UNARY(tan)
UNARY(tanh) UNARY(tanpi) UNARY(tgamma) UNARY(trunc)
BINARY(atan2) BINARY(atan2pi) BINARY(copysign) BINARY(fdim) BINARY(fmax)
BINARY(fmin) BINARY(fmod) BINARY(hypot) BINARY(maxmag) BINARY(minmag)
BINARY(nextafter) BINARY(pow) BINARY(powr) BINARY(remainder)
TERNARY(fma) TERNARY(mad)
WITH_INT(ldexp) WITH_INT(pown) WITH_INT(rootn)
GIVES_REAL(fract) GIVES_REAL(modf) GIVES_REAL(sincos)
GIVES_INT(frexp) GIVES_INT(lgamma_r)
KERNEL(ilogb, n[i] = ilogb(x[i]))
KERNEL(nan, x[i] = nan(((global Bits *)y)[i]))
KERNEL(remquo, Int out; x[i] = remquo(x[i], y[i], &out); n[i] = out)

#ifdef IS_FLOAT
UNARY(half_cos) UNARY(half_exp) UNARY(half_exp10) UNARY(half_exp2)
UNARY(half_log) UNARY(half_log10) UNARY(half_log2) UNARY(half_recip)
UNARY(half_rsqrt) UNARY(half_sin) UNARY(half_sqrt) UNARY(half_tan)
UNARY(native_cos) UNARY(native_exp) UNARY(native_exp10) UNARY(native_exp2)
UNARY(native_log) UNARY(native_log10) UNARY(native_log2) UNARY(native_recip)
UNARY(native_rsqrt) UNARY(native_sin) UNARY(native_sqrt) UNARY(native_tan)
BINARY(half_divide) BINARY(half_powr) BINARY(native_divide) BINARY(native_powr)
#endif
