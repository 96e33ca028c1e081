// Inputs and references for the lengths of 2 to 4 coordinates.

// An infinity wins over a NaN, as in hypot.
static void set_norm(mpfr_ptr result, mpfr_ptr *coordinates, int count) {
  mpfr_set_zero(result, 1);
  for (int i = 0; i < count; ++i)
    mpfr_fma(result, coordinates[i], coordinates[i], result, MPFR_RNDN);
  mpfr_sqrt(result, result, MPFR_RNDN);
  for (int i = 0; i < count; ++i)
    if (mpfr_inf_p(coordinates[i]))
      mpfr_set_inf(result, 1);
}

// Coordinates of like size, at any exponent that a type with this MAX_EXP and MANT_DIG has.
static void set_alike(mpfr_ptr *coordinates, int count, int range, int digits) {
  const long power = random_int(-range - digits, range), spread = random_int(0, 1) ? 0 : digits / 2;
  for (int i = 0; i < count; ++i) {
    mpfr_set_d(coordinates[i], 2 * random_unit() - 1, MPFR_RNDN);
    mpfr_mul_2si(coordinates[i], coordinates[i], power - random_int(0, spread), MPFR_RNDN);
  }
}
