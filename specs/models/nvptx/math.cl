// The approximate instructions, each as wrong as the PTX manual allows.
NEEDS_MODELS("llvm.nvvm.")

static double flushed(float x) { return __model_flush(x); }

MODEL("llvm.nvvm.rcp.approx.ftz.f", float, float x) { return __model_flush(__model_error(1 / flushed(x), 1)); }
MODEL("llvm.nvvm.sqrt.approx.ftz.f", float, float x) { return __model_error(__builtin_sqrt(flushed(x)), 2); }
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

MODEL("llvm.nvvm.lg2.approx.ftz.f", float, float x) {
  double exact = __builtin_log2(flushed(x));
  if (x == 1.0f)
    return 0.0f;
  return x > 0.5f && x < 2.0f ? __model_absolute_error(exact, 0x1p-22) : __model_relative_error(exact, 0x1p-22);
}

static float with_angle_error(double exact, float x) {
  return __model_absolute_error(exact, __builtin_fabsf(x) <= 2 * M_PI_F ? 0x1.7p-21 : 0x1.4p-15);
}

MODEL("llvm.nvvm.sin.approx.ftz.f", float, float x) { return with_angle_error(__builtin_sin((double)x), x); }
MODEL("llvm.nvvm.cos.approx.ftz.f", float, float x) { return with_angle_error(__builtin_cos((double)x), x); }
