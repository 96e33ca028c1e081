// I(x) of order 0 or 1, to 2^-70. MPFR has no such function.
static void set_modified_bessel(mpfr_ptr result, long order, mpfr_srcptr x) {
  MPFR_DECL_INIT(size, 120);
  MPFR_DECL_INIT(step, 120);
  MPFR_DECL_INIT(term, 120);
  // Every type overflows before 1000.
  mpfr_abs(size, x, MPFR_RNDN);
  if (mpfr_cmp_ui(size, 1000) > 0)
    mpfr_set_ui(size, 1000, MPFR_RNDN);
  const bool is_asymptotic = mpfr_cmp_ui(size, 30) > 0;
  if (is_asymptotic) {
    mpfr_d_div(step, 0.125, size, MPFR_RNDN);
    mpfr_const_pi(term, MPFR_RNDN);
    mpfr_div(term, step, term, MPFR_RNDN);
    mpfr_sqrt(term, term, MPFR_RNDN);
    mpfr_exp(result, size, MPFR_RNDN);
    mpfr_mul(term, term, result, MPFR_RNDN);
    mpfr_mul_2ui(term, term, 1, MPFR_RNDN);
  } else {
    mpfr_div_2ui(step, size, 1, MPFR_RNDN);
    mpfr_pow_si(term, step, order, MPFR_RNDN);
    mpfr_sqr(step, step, MPFR_RNDN);
  }
  mpfr_set(result, term, MPFR_RNDN);
  for (long k = 1; mpfr_regular_p(term) && mpfr_get_exp(term) > mpfr_get_exp(result) - 74; ++k) {
    mpfr_mul(term, term, step, MPFR_RNDN);
    if (is_asymptotic)
      mpfr_mul_si(term, term, (2 * k - 1) * (2 * k - 1) - 4 * order, MPFR_RNDN);
    mpfr_div_si(term, term, is_asymptotic ? k : k * (k + order), MPFR_RNDN);
    mpfr_add(result, result, term, MPFR_RNDN);
  }
  mpfr_setsign(result, result, order == 1 && mpfr_signbit(x), MPFR_RNDN);
}
