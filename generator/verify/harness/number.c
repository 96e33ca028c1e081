// The way of encodings to and from MPFR.
#include "harness.h"

void from_bits(mpfr_ptr value, uint64_t bits, int size) {
  mpfr_set_d(value, decode(bits, size), MPFR_RNDN);
  // MPFR drops the sign of a NaN on the way in and out.
  if (mpfr_nan_p(value))
    mpfr_setsign(value, value, (int)(bits >> (size - 1) & 1), MPFR_RNDN);
}

uint64_t bits_of(mpfr_srcptr value, int size) {
  double magnitude = fabs(mpfr_get_d(value, MPFR_RNDN));
  return encode(magnitude, size) | (uint64_t)(mpfr_signbit(value) != 0) << (size - 1);
}

void round_to_format(mpfr_ptr value, Format format, mpfr_rnd_t rounding) {
  if (!mpfr_regular_p(value))
    return;
  long max_exponent = max_exponent_of(format);
  long exponent = mpfr_get_exp(value);
  long last_bit = (exponent > 3 - max_exponent ? exponent : 3 - max_exponent) - digits_of(format);
  mpfr_mul_2si(value, value, -last_bit, MPFR_RNDN);
  mpfr_rint(value, value, rounding);
  mpfr_mul_2si(value, value, last_bit, MPFR_RNDN);
  if (mpfr_zero_p(value) || (!mpfr_inf_p(value) && mpfr_get_exp(value) <= max_exponent))
    return;
  int sign = mpfr_sgn(value);
  if (rounding == MPFR_RNDZ || rounding == (sign > 0 ? MPFR_RNDD : MPFR_RNDU))
    mpfr_set_d(value, sign * decode(encode(INFINITY, format.bits) - 1, format.bits), MPFR_RNDN);
  else
    mpfr_set_inf(value, sign);
}

void round_to_result(const Judge *terms, mpfr_ptr value) {
  round_to_format(value, terms->result_format, terms->rounding);
}

__int128 saturate(const Judge *terms, __int128 value) {
  Format format = terms->result_format;
  __int128 most = mask_of(format) >> (format.kind == SIGNED);
  __int128 least = format.kind == SIGNED ? -most - 1 : 0;
  return value < least ? least : value > most ? most : value;
}

__int128 to_integer(mpfr_srcptr value) {
  if (mpfr_nan_p(value))
    return 0;
  if (mpfr_inf_p(value) || (!mpfr_zero_p(value) && mpfr_get_exp(value) > 100))
    return mpfr_sgn(value) * ((__int128)1 << 100);
  MPFR_DECL_INIT(rest, 128);
  mpfr_trunc(rest, value);
  __int128 total = 0;
  for (int piece = 0; piece < 2; ++piece) {
    double part = mpfr_get_d(rest, MPFR_RNDZ);
    total += (__int128)part;
    mpfr_sub_d(rest, rest, part, MPFR_RNDN);
  }
  return total;
}

void print_lanes(const uint64_t *bits, Format format, int lanes) {
  printf("%s", lanes > 1 ? "(" : "");
  for (int lane = 0; lane < lanes; ++lane) {
    printf("%s", lane > 0 ? ", " : "");
    if (format.kind == FLOATING) {
      printf("%a", decode(bits[lane], format.bits));
    } else {
      __int128 value = decode_integer(bits[lane], format);
      printf("%s0x%lx", value < 0 ? "-" : "", (ulong)(value < 0 ? -value : value));
    }
  }
  printf("%s", lanes > 1 ? ")" : "");
}
