// References for the relatives of erfc. MPFR has no inverses, and is slow to give erfc itself.

// e^(a^2) erfc(a) for an a that is not negative, to 2^-70.
static void set_scaled_erfc(mpfr_ptr result, mpfr_srcptr a) {
  MPFR_DECL_INIT(sum, 120);
  MPFR_DECL_INIT(root_pi, 120);
  const double size = mpfr_get_d(a, MPFR_RNDN);
  if (size > 4) {
    // Laplace's continued fraction.
    mpfr_set(sum, a, MPFR_RNDN);
    for (long k = 12 + (long)(400 / (size * size)); k > 0; --k) {
      mpfr_d_div(sum, (double)k / 2, sum, MPFR_RNDN);
      mpfr_add(sum, sum, a, MPFR_RNDN);
    }
    mpfr_const_pi(root_pi, MPFR_RNDN);
    mpfr_rec_sqrt(root_pi, root_pi, MPFR_RNDN);
    mpfr_div(result, root_pi, sum, MPFR_RNDN);
    return;
  }
  // The difference loses 26 bits at most.
  mpfr_erf(sum, a, MPFR_RNDN);
  mpfr_ui_sub(sum, 1, sum, MPFR_RNDN);
  mpfr_sqr(result, a, MPFR_RNDN);
  mpfr_exp(result, result, MPFR_RNDN);
  mpfr_mul(result, result, sum, MPFR_RNDN);
}

// The z for which erf(z) is a and erfc(z) is rest, by Newton's method in long double. The lesser must be exact.
static long double estimate_inverse_erf(long double a, long double rest) {
  if (!(rest > 0))
    return rest == 0 ? INFINITY : NAN;
  const long double slope = 1.12837916709551257390L;
  long double z = a < 0.5 ? a / slope : sqrtl(-logl(rest) - logl(1 - 3 * logl(rest)) / 2 * a);
  long double step = 0;
  do {
    const long double tail = a < 0.5 ? 0 : erfcl(z);
    step = (a < 0.5 ? a - erfl(z) : logl(tail / rest) * tail) * expl(z * z) / slope;
    z += step;
  } while (fabsl(step) > 0x1p-36 * z);
  return z;
}

// erfinv(x) for an exact x. One more step, in MPFR, takes the estimate to 2^-70.
static void set_inverse_erf(mpfr_ptr result, mpfr_srcptr x) {
  MPFR_DECL_INIT(rest, 1200);
  MPFR_DECL_INIT(z, 120);
  MPFR_DECL_INIT(step, 120);
  MPFR_DECL_INIT(growth, 120);
  const int is_negative = mpfr_signbit(x);
  const long double a = fabsl(mpfr_get_ld(x, MPFR_RNDN));
  mpfr_abs(rest, x, MPFR_RNDN);
  mpfr_ui_sub(rest, 1, rest, MPFR_RNDN);
  mpfr_set_ld(z, estimate_inverse_erf(a, mpfr_get_ld(rest, MPFR_RNDN)), MPFR_RNDN);
  if (mpfr_regular_p(z)) {
    mpfr_sqr(growth, z, MPFR_RNDN);
    mpfr_exp(growth, growth, MPFR_RNDN);
    if (mpfr_cmp_ui(z, 4) <= 0) {
      mpfr_erf(step, z, MPFR_RNDN);
      (is_negative ? mpfr_add : mpfr_sub)(step, step, x, MPFR_RNDN);
      mpfr_mul(step, step, growth, MPFR_RNDN);
    } else {
      set_scaled_erfc(step, z);
      mpfr_fms(step, rest, growth, step, MPFR_RNDN);
    }
    mpfr_mul_d(step, step, 1 / M_2_SQRTPI, MPFR_RNDN);
    mpfr_sub(z, z, step, MPFR_RNDN);
  }
  mpfr_setsign(result, z, is_negative, MPFR_RNDN);
}

// erfinv(offset + factor x). With these bits the argument is exact for any double.
static void set_shifted_inverse_erf(mpfr_ptr result, long offset, long factor, mpfr_srcptr x) {
  MPFR_DECL_INIT(argument, 1200);
  mpfr_mul_si(argument, x, factor, MPFR_RNDN);
  mpfr_add_si(argument, argument, offset, MPFR_RNDN);
  set_inverse_erf(result, argument);
}
