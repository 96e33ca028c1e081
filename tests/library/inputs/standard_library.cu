// <cmath> and <complex> in device code, with our header alone.
#include <clc/device_math.h>

#include <cmath>
#include <complex>
#include <cstdlib>

#define HAS_TYPE(T, ...) static_assert(__is_same(T, decltype(__VA_ARGS__)), #__VA_ARGS__)

__host__ __device__ void types(float f, double d, long double l, int i) {
  HAS_TYPE(float, exp(f));
  HAS_TYPE(float, std::pow(f, f));
  HAS_TYPE(float, std::abs(f));
  HAS_TYPE(double, std::pow(f, i));
  HAS_TYPE(double, atan2(f, d));
  HAS_TYPE(double, std::sqrt(i));
  HAS_TYPE(double, __builtin_exp(f));
  HAS_TYPE(long double, std::log(l));
  HAS_TYPE(int, abs(i));
  HAS_TYPE(long, std::abs(1L));
  HAS_TYPE(long, std::lround(f));
}

template <class T> __host__ __device__ T real(T x, int n) {
  T whole;
  int power;
  return exp(x) + std::log(x) + std::pow(x, n) + std::sqrt(n) + std::abs(x) + std::abs(n) + abs(n) + std::labs(n) +
         std::modf(x, &whole) + std::frexp(x, &power) + std::fma(x, x, n) + std::isnan(x) + std::isless(x, n) +
         (std::fpclassify(x) == FP_ZERO) + std::scalbln(x, n) + whole + power;
}

template <class T> __host__ __device__ std::complex<T> complex(std::complex<T> a, std::complex<T> b) {
  return a * b + a / b + std::exp(a) + std::sqrt(a) + std::log(b) + std::polar(std::abs(a), std::arg(b));
}

double on_the_host(double x) { return real(x, 2) + real((float)x, 2) + complex<double>(x, 2).real(); }

// With no runtime, the host cannot launch a kernel.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
typedef double double3_t __attribute__((ext_vector_type(3)));

extern "C" __attribute__((global)) void on_the_device(float *f, double *d, _Float16 *h, double3_t *v, int n) {
  *f = real(*f, n) + complex<float>({f[0], f[1]}, {f[2], f[3]}).imag() + rsqrtf(*f) + __expf(*f) + __logf(*f);
  *d = real(*d, n) + real((long double)*d, n) + complex<double>({d[0], d[1]}, {d[2], d[3]}).imag() + logl(*d);
  d[1] = __builtin_powi(d[1], n) + __builtin_powif(*f, n) + __builtin_elementwise_exp(d[2]);
  sincospif(erfinvf(*f) + normcdf(*d), f + 1, f + 2);
  *h = __builtin_tanf16(*h) + __builtin_elementwise_cosh(*h);
  *v = __builtin_elementwise_pow(v[0], v[1]);
}
#endif

#ifdef ANSWERS
// The optimiser works out each answer, and a wrong one leaves a call.
extern "C" __device__ void wrong_answer(int line);
#define IS_NEAR(value, wanted) (std::abs((value) - (wanted)) < 1e-14 ? (void)0 : wrong_answer(__LINE__))

extern "C" __attribute__((global)) void answers() {
  const std::complex<double> a(1, 2), b(3, -4);
  IS_NEAR((a * b).real(), 11);
  IS_NEAR(std::abs(-3) + std::abs(-0.5), 3.5);
  IS_NEAR(std::log((long double)2), M_LN2);
  IS_NEAR(std::scalbln(1.5f, 2), 6);
  IS_NEAR(__builtin_powi(-2.0, 3), -8);
  IS_NEAR(__builtin_elementwise_exp((double3_t{0, 0, 1})).z, M_E);
}
#endif
