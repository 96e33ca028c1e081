// Long division, nearly a whole significand of the quotient at a step. The
// divisor of a step is y times a power of two, so fma gives each remainder
// exactly. In float, a step leaves room for a division that errs by 2.5 ulp.
const gentype step = (GENTYPE_BITS == 32 ? 16 : 1) * GENTYPE_EPSILON;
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
  gentype quotient = rint(rest / divisor);
#if GENTYPE_BITS == 32
  // If that is too large, take off one, or a few from the longer quotient of a
  // subnormal. The sign shows that even where the remainder flushes.
  gentype excess = ceil(quotient * (0.5 * step));
  gentype over = 0.5 - copysign(0.5, fma(-quotient, divisor, rest));
  rest = fma(fma(over, excess, -quotient), divisor, rest);
#else
  // A double never flushes, so a negative remainder can wait until the end.
  rest = fma(-quotient, divisor, rest);
#endif
} while (any_true(fabs(rest) >= modulus) && --steps_left > 0);
#if GENTYPE_BITS == 64
rest += rest < 0.0 ? modulus : 0.0;
#endif
return fabs(x) < modulus ? x : copysign(rest, x);
