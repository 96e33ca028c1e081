// Plain CUDA or HIP, written for the vendor's headers.
#include <cmath>
#include <complex>

template <class T> __device__ T mixed(T x, T y) {
  int power;
  T whole;
  std::complex<T> z(x, y);
  return std::sin(x) + std::pow(x, y) + std::lgamma(y) + std::frexp(x, &power) + std::modf(y, &whole) + rsqrt(x) +
         std::abs(std::exp(z) / z) + power + whole;
}

__global__ void kernel(float *x, double *y) {
  float sine, cosine;
  sincosf(x[0], &sine, &cosine);
  x[threadIdx.x] = mixed(sine, cosine) + __expf(x[1]) + __fmul_rn(x[2], x[3]);
  y[threadIdx.x] = mixed(y[0], y[1]);
}
