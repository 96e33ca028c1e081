// The reference and the limit for jn and yn. Needs bessel.h.

// Where the recurrence is stable, it is far quicker than MPFR's own jn and yn.
static void set_any_order(mpfr_ptr result, bool is_y, long n, mpfr_srcptr x) {
  if (!mpfr_regular_p(x) || (!is_y && mpfr_cmpabs_ui(x, labs(n)) < 0)) {
    (is_y ? mpfr_yn : mpfr_jn)(result, n, x, MPFR_RNDN);
    return;
  }
  MPFR_DECL_INIT(before, 80);
  MPFR_DECL_INIT(latest, 80);
  MPFR_DECL_INIT(inverse, 80);
  MPFR_DECL_INIT(term, 80);
  (is_y ? mpfr_y0 : mpfr_j0)(latest, x, MPFR_RNDN);
  (is_y ? mpfr_y1 : mpfr_j1)(before, x, MPFR_RNDN);
  // That of order -1.
  mpfr_neg(before, before, MPFR_RNDN);
  mpfr_ui_div(inverse, 2, x, MPFR_RNDN);
  for (long k = 0; k < labs(n); ++k) {
    mpfr_mul_si(term, inverse, k, MPFR_RNDN);
    mpfr_mul(term, term, latest, MPFR_RNDN);
    mpfr_sub(term, term, before, MPFR_RNDN);
    mpfr_set(before, latest, MPFR_RNDN);
    mpfr_set(latest, term, MPFR_RNDN);
  }
  mpfr_mul_si(result, latest, n < 0 && n % 2 ? -1 : 1, MPFR_RNDN);
}

// Below |n| the function has no zero, and the limit is in ulp. From there on an absolute error also passes.
static void limit_any_order(Judge *judge, long n, mpfr_srcptr x, int digits, double ulp) {
  judge->any_zero_sign = mpfr_inf_p(x);
  const bool is_below = mpfr_cmpabs_ui(x, labs(n)) < 0;
  judge->ulp = is_below ? ulp : 7;
  if (n == 0)
    allow_for_zeros(judge, x, digits);
  else if (!is_below)
    allow_absolute_error(judge, x, ldexp(8 + (double)labs(n) / 2, 1 - digits));
}
