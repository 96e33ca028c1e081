// The fast_ functions are held to the standard's formula, which sums squares in float.

typedef struct {
  // The ulps that a kernel which flushes may lose with its subnormal squares.
  double lost_ulp;
  // Whether rounding or flushing may put the sum on either side of FLT_MIN.
  bool is_on_edge;
} Squares;

static Squares sum_of_squares(mpfr_ptr sum, mpfr_ptr *lanes, int count, bool is_flushed) {
  double lost = 0;
  mpfr_set_zero(sum, 1);
  for (int i = 0; i < count; ++i) {
    mpfr_fma(sum, lanes[i], lanes[i], sum, MPFR_RNDN);
    double square = pow(mpfr_get_d(lanes[i], MPFR_RNDN), 2);
    lost += is_flushed && square < FLT_MIN ? square : 0;
  }
  double whole = mpfr_get_d(sum, MPFR_RNDN), rounding = (double)count * FLT_EPSILON * FLT_MIN;
  return (Squares){whole > lost ? 0x1p24 * lost / (whole - lost) : 0,
                   whole - lost - rounding < FLT_MIN && whole + rounding >= FLT_MIN};
}
