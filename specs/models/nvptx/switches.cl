// What the kernel's compiler tells libdevice. Here a probe may set it.

static global int ftz, prec_sqrt = 1, arch = 800;

MODEL("__nvvm_reflect", int, constant char *name) {
  expect(__model_contains(name, "__CUDA_FTZ") || __model_contains(name, "__CUDA_PREC_") ||
         __model_contains(name, "__CUDA_ARCH"));
  return __model_contains(name, "FTZ") ? ftz : __model_contains(name, "ARCH") ? arch : prec_sqrt;
}

MODEL("__set_ftz", void, int value) { ftz = value; }
MODEL("__set_prec_sqrt", void, int value) { prec_sqrt = value; }
MODEL("__set_arch", void, int value) { arch = value; }
