// References and limits for the Bessel functions. `digits` is the type's MANT_DIG.

// MPFR is slow here. These bits resolve a millionth of an ulp, and truncation never carries into a larger one.
static void set_bessel(mpfr_ptr result, int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t), mpfr_srcptr x, int digits) {
  mpfr_set_prec(result, digits + 20);
  function(result, x, MPFR_RNDZ);
  // MPFR's j1 is odd everywhere else.
  if (function == mpfr_j1 && mpfr_inf_p(x))
    mpfr_setsign(result, result, mpfr_signbit(x), MPFR_RNDN);
}

// Among the zeros, an error is measured against the height of the wave, sqrt(2 / (pi x)).
static void allow_absolute_error(Judge *judge, mpfr_srcptr x, double error) {
  mpfr_set_d(judge->absolute, error * sqrt(M_2_PI / fabs(mpfr_get_d(x, MPFR_RNDN))), MPFR_RNDN);
}

// From 8 on. The tighter limit lies within the absolute one, and keeps these inputs out of the worst error.
static void allow_for_zeros(Judge *judge, mpfr_srcptr x, int digits) {
  if (digits > 11 && mpfr_cmpabs_ui(x, 8) >= 0) {
    judge->ulp = 2;
    allow_absolute_error(judge, x, ldexp(4, 1 - digits));
  }
}

// Sets x beside one of the first zeros of J or Y, which are near (k + phase) pi.
static void set_near_zero(mpfr_ptr x, double (*function)(double), double phase, int digits) {
  double zero = ((double)random_int(1, 3) + phase) * M_PI;
  for (int i = 0; i < 12; ++i)
    zero -= function(zero) * 0x1p-20 / (function(zero + 0x1p-20) - function(zero));
  mpfr_set_d(x, zero + ldexp(2 * random_unit() - 1, (int)-random_int(1, digits + 2)), MPFR_RNDN);
}
