// What PTX's .ftz does to a float operand or result.
static void flush_if(bool flushes, mpfr_ptr x) {
  if (flushes && mpfr_regular_p(x) && mpfr_get_exp(x) < FLT_MIN_EXP)
    mpfr_set_zero(x, mpfr_sgn(x));
}

// The manual leaves open whether a result that rounds up to a normal number is flushed.
static void flush_result_if(bool flushes, mpfr_ptr result, Judge *judge) {
  mpfr_set(judge->alternative, result, MPFR_RNDN);
  judge->has_alternative = fabs(mpfr_get_flt(result, judge->rounding)) == FLT_MIN;
  flush_if(flushes, result);
}
