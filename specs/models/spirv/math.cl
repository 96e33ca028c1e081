// Each is as wrong as the OpenCL environment for SPIR-V allows. For double, both are correctly rounded.

MODEL("fdiv.f32", float, float x, float y) { return __model_error((double)x / y, 2.5); }
MODEL("llvm.sqrt.f32", float, float x) { return __model_error(__builtin_sqrt((double)x), 3); }
