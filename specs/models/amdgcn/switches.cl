// The constants that clang links in after ocml.bc. Here a probe may set them.

global bool unsafe_math MODELS_VARIABLE("__oclc_unsafe_math_opt");
global bool finite_only MODELS_VARIABLE("__oclc_finite_only_opt");
global bool correctly_rounded_sqrt MODELS_VARIABLE("__oclc_correctly_rounded_sqrt32") = true;
global int isa_version MODELS_VARIABLE("__oclc_ISA_version") = 9000;

MODEL("__set_unsafe_math", void, bool value) { unsafe_math = value; }
MODEL("__set_correctly_rounded_sqrt", void, bool value) { correctly_rounded_sqrt = value; }
MODEL("__set_isa_version", void, int value) { isa_version = value; }
