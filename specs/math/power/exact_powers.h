// Inputs whose power or root a type holds. `digits` and `range` are its MANT_DIG and MAX_EXP.

// Sets x to a random number whose first `most` powers are all normal numbers of the type.
static void set_exact_base(mpfr_ptr x, long most, int digits, int range) {
  const long factor = random_int(1, (long)exp2((double)digits / (double)most));
  mpfr_set_si_2exp(x, factor, random_int(-(range - 2) / most, (range - 1 - digits) / most), MPFR_RNDN);
}

// Sets x to b^(2^i) and y to k / 2^i, so that x^y is b^k. Only a power of two takes a negative k.
static void set_exact_power(mpfr_ptr x, mpfr_ptr y, int digits, int range) {
  const long halvings = random_int(0, 1) ? 0 : random_int(1, 3);
  long k = random_int(1, random_int(1, digits * 2 / 3));
  set_exact_base(x, k > 1L << halvings ? k : 1L << halvings, digits, range);
  if (random_int(0, 7) == 0) {
    const long power = random_int(-(range - 2), range - 2) / (1L << halvings);
    mpfr_set_si_2exp(x, 1, power, MPFR_RNDN);
    k = random_int(3 - range - digits, range - 1) / (power ? power : 1);
  }
  mpfr_pow_ui(x, x, 1L << halvings, MPFR_RNDN);
  mpfr_set_si_2exp(y, k, -halvings, MPFR_RNDN);
}
