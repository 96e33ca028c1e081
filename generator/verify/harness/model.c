// Defines what probe.h declares for models of hardware instructions.
#include "harness.h"

// Outward or inward, always the same for the same magnitude, as hardware is.
static double direction(double exact_value) {
  return __builtin_parityl(encode(fabs(exact_value), 64) * 0x9e3779b97f4a7c15 >> 32) ? 1 : -1;
}

static double furthest(double exact_value, double ulp, Format format) {
  double nearest = decode(encode(exact_value, format.bits), format.bits);
  if (exact_value == 0 || !isfinite(nearest))
    return nearest;
  int exponent = (int)fmax(ilogb(exact_value), 2 - max_exponent_of(format));
  double step = ldexp(1.0, exponent + 1 - digits_of(format));
  double steps = fabs(exact_value) / step;
  double moved = direction(exact_value) > 0 ? floor(steps + ulp) : fmax(ceil(steps - ulp), 0);
  // Past a power of two only every other step is a number.
  if (moved > ldexp(1.0, digits_of(format)))
    moved = 2 * floor(moved / 2);
  return fabs(moved - steps) <= ulp ? copysign(moved * step, exact_value) : nearest;
}

// NOLINTBEGIN(bugprone-reserved-identifier): bodies leave only such names as they are.
float __model_error(double exact_value, double ulp) {
  return (float)furthest(exact_value, ulp, (Format){FLOATING, 32});
}

half __model_error_half(double exact_value, double ulp) {
  return (half)furthest(exact_value, ulp, (Format){FLOATING, 16});
}

double __model_relative_error(double exact_value, double error) {
  return exact_value * (1 + direction(exact_value) * error);
}

double __model_absolute_error(double exact_value, double error) {
  return exact_value + direction(exact_value) * copysign(error, exact_value);
}

float __model_flush(float x) { return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x; }

// That many bits of the fraction of 2 / pi, after the first `start`, as an integer.
double __model_two_over_pi(int start, int bits) {
  enum { PRECISION = 3072 };
  static mpfr_t constant, rest;
  if (constant->_mpfr_d == NULL) {
    mpfr_inits2(PRECISION, constant, rest, (mpfr_ptr)NULL);
    mpfr_const_pi(constant, MPFR_RNDN);
    mpfr_ui_div(constant, 2, constant, MPFR_RNDN);
  }
  mpfr_mul_2si(rest, constant, start, MPFR_RNDN);
  mpfr_frac(rest, rest, MPFR_RNDN);
  mpfr_mul_2si(rest, rest, bits, MPFR_RNDN);
  return (double)mpfr_get_ui(rest, MPFR_RNDZ);
}
// NOLINTEND(bugprone-reserved-identifier)

// Clang lowers a target's frexp instruction to this call. libm's own gives
// nonsense for a subnormal while the host flushes.
float(frexpf)(float x, int *exponent) {
  volatile double wide = x;
  return (float)frexp(wide, exponent);
}
