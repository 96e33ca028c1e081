// Long division, nearly a whole significand of the quotient at a step. The
// divisor of a step is y times a power of two, so fma gives each remainder
// exactly.
const gentype step = (sgentype)(GENTYPE_BITS == 32 ? long_step_margin() : 1) * GENTYPE_EPSILON;
const ugentype exponent_mask = as_ugentype((gentype)GENTYPE_INFINITY);
gentype rest = fabs(x);
gentype modulus = fabs(y);
gentype normal = modulus * (modulus < GENTYPE_MIN ? 1.0 / GENTYPE_EPSILON : 1.0);
gentype pattern = as_gentype((as_ugentype(normal) & ~exponent_mask) | as_ugentype(step));

// A zero y or an infinite x ends in NaN. The count is more than any numbers
// need, and ends the loop for a caller that is compiled as if there were no NaN.
int steps_left = 4 * GENTYPE_MAX_EXP / GENTYPE_MANT_DIG;
#pragma nounroll
do {
  gentype aligned = pattern * as_gentype(as_ugentype(rest) & exponent_mask);
  gentype divisor = aligned > modulus ? aligned : modulus;
  gentype ratio = long_quotient(rest, divisor);
  gentype quotient = rint(ratio);
#if GENTYPE_BITS == 32
  // If that is too large, this is one less, or a few for the longer quotient of
  // a subnormal. A negative remainder has the greater bits, even where it flushes.
  gentype lower = floor(ratio * (1.0 - 0.25 * step));
  rest = as_gentype(__builtin_elementwise_min(as_ugentype(fma(-quotient, divisor, rest)),
                                              as_ugentype(fma(-lower, divisor, rest))));
#else
  // A double never flushes, so a negative remainder can wait until the end.
  rest = fma(-quotient, divisor, rest);
#endif
} while (any_true(fabs(rest) >= modulus) && --steps_left > 0);
#if GENTYPE_BITS == 64
rest += rest < 0.0 ? modulus : 0.0;
#endif
return fabs(x) < modulus ? x : copysign(rest, x);
