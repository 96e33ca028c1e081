// One call of FUNCTION at each vector width of ELEMENT.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define dot_of(T) ELEMENT call_##T(T a, T b) { return dot(a, b); }
#define length_of(T) ELEMENT call_##T(T a) { return length(a); }
#define distance_of(T) ELEMENT call_##T(T a, T b) { return distance(a, b); }
#define normalize_of(T) T call_##T(T a) { return normalize(a); }

#define WIDTHS(F, T) F##_of(T##2) F##_of(T##3) F##_of(T##4)
#define EXPANDED(F, T) WIDTHS(F, T)
EXPANDED(FUNCTION, ELEMENT)
