// The approximate instructions, each as wrong as the PTX manual allows.
NEEDS_MODELS("llvm.nvvm.")

static double flushed(float x) { return __model_flush(x); }

MODEL("llvm.nvvm.rcp.approx.ftz.f", float, float x) { return __model_flush(__model_error(1 / flushed(x), 1)); }
MODEL("llvm.nvvm.sqrt.approx.ftz.f", float, float x) { return __model_error(__builtin_sqrt(flushed(x)), 2); }
MODEL("llvm.nvvm.sqrt.approx.f", float, float x) { return __model_error(__builtin_sqrt((double)x), 2); }
// A relative error of 2^-22.9.
MODEL("llvm.nvvm.rsqrt.approx.ftz.f", float, float x) { return __model_error(1 / __builtin_sqrt(flushed(x)), 2.15); }

// 2 ulp from the correctly rounded result.
static float power_of_two(float x) {
  // A result just below 1 has the smaller ulp, even where double rounds it to 1.
  double exact = __builtin_exp2(x < 0 && x > -0x1p-50f ? -0x1p-50 : (double)x);
  return flushed(x) == 0 ? 1.0f : __model_error(exact, 2.5);
}

MODEL("llvm.nvvm.ex2.approx.f32", float, float x) { return power_of_two(x); }
MODEL("llvm.nvvm.ex2.approx.ftz.f32", float, float x) { return __model_flush(power_of_two(x)); }

static float logarithm(double x) {
  double exact = __builtin_log2(x);
  if (x == 1.0f)
    return 0.0f;
  return x > 0.5f && x < 2.0f ? __model_absolute_error(exact, 0x1p-22) : __model_relative_error(exact, 0x1p-22);
}

MODEL("llvm.nvvm.lg2.approx.f", float, float x) { return logarithm(x); }
MODEL("llvm.nvvm.lg2.approx.ftz.f", float, float x) { return logarithm(flushed(x)); }

static float with_angle_error(double exact, float x) {
  return __model_absolute_error(exact, __builtin_fabsf(x) <= 2 * M_PI_F ? 0x1.7p-21 : 0x1.4p-15);
}

MODEL("llvm.nvvm.sin.approx.ftz.f", float, float x) { return with_angle_error(__builtin_sin((double)x), x); }
MODEL("llvm.nvvm.cos.approx.ftz.f", float, float x) { return with_angle_error(__builtin_cos((double)x), x); }

MODEL("tanh.approx.f32 $0, $1;", float, float x) {
  // The instruction never flushes, and the host may.
  return __builtin_fabsf(x) < 2 * FLT_MIN ? x : __model_relative_error(__builtin_tanh((double)x), 0x1p-11);
}

// The reciprocal of a huge divisor is flushed.
static float quotient(double x, double y) {
  return __builtin_fabs(y) > 0x1p126 ? x * (0 / y) : __model_error(x / y, 2);
}

MODEL("llvm.nvvm.div.approx.f", float, float x, float y) { return quotient(x, y); }
MODEL("llvm.nvvm.div.approx.ftz.f", float, float x, float y) { return __model_flush(quotient(flushed(x), flushed(y))); }

// It reads and writes only the high word.
static double high_word(double x) { return __builtin_fabs(x) < DBL_MIN ? 0 * x : as_double(as_ulong(x) >> 32 << 32); }
MODEL("llvm.nvvm.rcp.approx.ftz.d", double, double x) { return x != x ? x : high_word(1 / high_word(x)); }

MODEL("llvm.nvvm.mul24.ui", uint, uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }
