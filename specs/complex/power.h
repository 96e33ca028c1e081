// The exact z^w, and the bound on its error.

// The error allowed in w log z, and so relative to the result's modulus.
static long double power_error(mpfr_ptr *z, mpfr_ptr *w, mpc_srcptr log_z, const Judge *judge) {
  long double x = fabs(mpfr_get_ld(z[0], MPFR_RNDN)), y = fabs(mpfr_get_ld(z[1], MPFR_RNDN));
  long double to_nearest_axis = atan2(fmin(x, y), fmax(x, y));
  long double size_of_w = hypot(mpfr_get_ld(w[0], MPFR_RNDN), mpfr_get_ld(w[1], MPFR_RNDN));
  long double size_of_log =
      hypot(mpfr_get_ld(mpc_realref(log_z), MPFR_RNDN), mpfr_get_ld(mpc_imagref(log_z), MPFR_RNDN));
  double epsilon = judge->result_format.bits == 32 ? FLT_EPSILON : DBL_EPSILON;
  return epsilon * (4 + size_of_w * (3 * to_nearest_axis + size_of_log / 8));
}

static void power(mpfr_ptr *result, mpfr_ptr *z, mpfr_ptr *w, Judge *judge) {
  judge->any_zero_sign = true;
  if (is_zero(w)) {
    mpfr_set_ui(result[0], 1, MPFR_RNDN);
    mpfr_set_ui(result[1], 0, MPFR_RNDN);
    return;
  }
  COMPLEX(log_z, 2 * PRECISION - 8);
  COMPLEX(exponent, 2 * PRECISION - 8);
  mpfr_ptr real = mpc_realref(exponent), imaginary = mpc_imagref(exponent);
  if (!is_finite(z) || !is_finite(w) || is_zero(z)) {
    mpfr_ptr log_parts[] = {mpc_realref(log_z), mpc_imagref(log_z)}, product[] = {real, imaginary};
    if (is_regular(z))
      closed_log(log_parts[0], log_parts[1], z[0], z[1]);
    else
      evaluate_by_mpc(log_parts, z, mpc_log);
    // An infinite w tells a tiny part of the logarithm from one that underflows.
    for (int part = 0; part < 2; ++part) {
      // Within clog's own error of zero, it may be either.
      long double least = judge->result_format.bits == 32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
      long double size = fabsl(mpfr_get_ld(log_parts[part], MPFR_RNDN));
      judge->undefined |= !is_finite(w) && size > least / 4 && size < 2 * least;
      round_to_result(judge, log_parts[part]);
      if (judge->flushed && fabs(mpfr_get_d(log_parts[part], MPFR_RNDN)) < FLT_MIN)
        mpfr_set_zero(log_parts[part], 1);
    }
    // Two infinities take the difference of those parts, whose sign is as unsure where they all but cancel.
    double ratio = fabs(mpfr_get_d(log_parts[0], MPFR_RNDN) / mpfr_get_d(log_parts[1], MPFR_RNDN));
    double epsilon = judge->result_format.bits == 32 ? FLT_EPSILON : DBL_EPSILON;
    judge->undefined |= mpfr_inf_p(w[0]) && mpfr_inf_p(w[1]) && fabs(ratio - 1) < 4 * epsilon;
    multiply(product, w, log_parts);
    evaluate_by_mpc(result, product, mpc_exp);
    if (mpfr_inf_p(result[0]))
      mpfr_set_inf(result[0], 1);
    return;
  }

  closed_log(mpc_realref(log_z), mpc_imagref(log_z), z[0], z[1]);
  mpfr_fmms(real, w[0], mpc_realref(log_z), w[1], mpc_imagref(log_z), MPFR_RNDN);
  mpfr_fmma(imaginary, w[0], mpc_imagref(log_z), w[1], mpc_realref(log_z), MPFR_RNDN);
  long double error = power_error(z, w, log_z, judge);
  REAL(modulus);
  REAL(tolerance);
  if (error > 1.0 / 16) {
    // Next to nothing of the angle is left. The modulus still has a limit, and no part is NaN.
    mpfr_set_ld(tolerance, 2 * error, MPFR_RNDN);
    mpfr_add(real, real, tolerance, MPFR_RNDN);
    limit_exponent(real);
    mpfr_exp(tolerance, real, MPFR_RNDN);
    mpfr_set_zero(result[0], 1);
    mpfr_set_zero(result[1], 1);
  } else {
    limit_exponent(real);
    mpfr_exp(modulus, real, MPFR_RNDN);
    mpfr_mul_d(tolerance, modulus, expm1(error), MPFR_RNDN);
    if (is_moderate(z) && is_moderate(w)) {
      apply_by_mpc(result, z, w, mpc_pow);
    } else {
      REAL(cosine);
      REAL(sine);
      mpfr_sin_cos(sine, cosine, imaginary, MPFR_RNDN);
      mpfr_mul(result[0], modulus, cosine, MPFR_RNDN);
      mpfr_mul(result[1], modulus, sine, MPFR_RNDN);
    }
  }
  double least = judge->flushed ? FLT_MIN : judge->result_format.bits == 32 ? FLT_TRUE_MIN : DBL_TRUE_MIN;
  mpfr_add_d(judge->absolute, tolerance, least, MPFR_RNDN);
}
