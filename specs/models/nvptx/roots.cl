// The approximate root of a double, which reads and writes only the high word.

static double leading_word(double x) { return as_double(as_ulong(x) >> 32 << 32); }

MODEL("llvm.nvvm.rsqrt.approx.ftz.d", double, double x) {
  double operand = __builtin_fabs(x) < DBL_MIN ? 0 * x : leading_word(x);
  return x != x ? x : leading_word(1 / __builtin_sqrt(operand));
}
