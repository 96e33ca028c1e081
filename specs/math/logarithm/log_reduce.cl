const int stored = GENTYPE_MANT_DIG - 1;
const ugentype fraction_mask = ((sugentype)1 << stored) - 1;
const ugentype min_bits = as_ugentype((gentype)GENTYPE_MIN);
const ugentype infinity_bits = as_ugentype((gentype)GENTYPE_INFINITY);
// An integer in the low bits of this number needs no conversion.
const gentype shift = 1.0 / GENTYPE_EPSILON;

gentype bias = shift + (sgentype)(GENTYPE_MAX_EXP - 1);
rgentype unusual = as_ugentype(x) - min_bits >= infinity_bits - min_bits;
if (__builtin_expect(any_true(unusual), 0)) {
  rgentype tiny = x < GENTYPE_MIN;
  gentype special = x == 0.0 ? GENTYPE_INFINITY : -GENTYPE_INFINITY;
  bias = tiny ? bias + (sgentype)stored : bias;
  bias = x == 0.0 || x == GENTYPE_INFINITY ? special : bias;
  bias = x >= 0.0 ? bias : GENTYPE_NAN;
  x = tiny ? x * shift : x;
}

// Moves the step of the exponent from 1 down to `least`.
ugentype moved = as_ugentype(x) + (as_ugentype(1.0) - as_ugentype(least));
*k = as_gentype((moved >> stored) | as_ugentype(shift)) - bias;
return as_gentype((moved & fraction_mask) + as_ugentype(least));
