// The arithmetic instructions, each as wrong as the instruction set manuals allow.
NEEDS_MODELS("llvm.amdgcn.")

static double flushed(float x) { return __model_flush(x); }

MODEL("llvm.amdgcn.rcp.f32", float, float x) { return __model_flush(__model_error(1 / flushed(x), 1)); }
MODEL("llvm.amdgcn.rsq.f32", float, float x) { return __model_error(1 / __builtin_sqrt(flushed(x)), 1); }
MODEL("llvm.amdgcn.sqrt.f32", float, float x) { return __model_error(__builtin_sqrt(flushed(x)), 1); }
MODEL("llvm.amdgcn.log.f32", float, float x) { return __model_error(__builtin_log2(flushed(x)), 1); }
MODEL("llvm.amdgcn.rcp.f64", double, double x) { return __model_relative_error(1 / x, 0x1p-23); }
MODEL("llvm.amdgcn.rsq.f64", double, double x) { return __model_relative_error(1 / __builtin_sqrt(x), 0x1p-23); }

MODEL("llvm.amdgcn.exp2.f32", float, float x) {
  // A result just below 1 has the smaller ulp, even where double rounds it to 1.
  double exact = __builtin_exp2(x < 0 && x > -0x1p-50f ? -0x1p-50 : (double)x);
  return flushed(x) == 0 ? 1.0f : __model_flush(__model_error(exact, 1));
}

// The back end makes one instruction of each of these.
MODEL("llvm.exp2.f16", half, half x) { return x == 0 ? 1.0h : __model_error_half(__builtin_exp2((double)x), 0.51); }
MODEL("llvm.log2.f16", half, half x) { return __model_error_half(__builtin_log2((double)x), 0.51); }

// These take turns. AMD states no error for them, so the models borrow NVIDIA's.
MODEL("llvm.amdgcn.sin.f32", float, float x) { return __model_absolute_error(__builtin_sin(x * (2 * M_PI)), 0x1.7p-21); }
MODEL("llvm.amdgcn.cos.f32", float, float x) { return __model_absolute_error(__builtin_cos(x * (2 * M_PI)), 0x1.7p-21); }

// Segment k, of 53 bits, of the part of 2 / pi that matters to x.
MODEL("llvm.amdgcn.trig.preop.f64", double, double x, int k) {
  int exponent = (int)(as_ulong(x) >> 52) & 2047;
  int start = 53 * (k & 31) + (exponent > 1077 ? exponent - 1077 : 0);
  int scale = exponent >= 1968 ? 128 : 0;
  return __builtin_ldexp(__model_two_over_pi(start, 53), scale - 53 - start);
}

// A comment, which only hides where a value came from.
MODEL("; $0 is rounded", float, float x) { return x; }
