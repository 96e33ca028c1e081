// Long division of the two significands, whose products neither overflow nor
// underflow. A step's size leaves room for a 2.5 ulp reciprocal.
const int stored = GENTYPE_MANT_DIG - 1;
const igentype step_limit = GENTYPE_MANT_DIG - 6;
const igentype exponent_mask = as_igentype((gentype)GENTYPE_INFINITY);
const gentype lift = 1.0 / GENTYPE_EPSILON, rounder = 1.5 * lift;

// A subnormal y becomes normal. x is at least y, or else it is the answer.
gentype size = fabs(x), modulus = fabs(y);
rgentype is_tiny = size < GENTYPE_MIN, has_tiny_modulus = modulus < GENTYPE_MIN;
igentype upper = as_igentype(is_tiny ? size * lift : size);
igentype lower = as_igentype(has_tiny_modulus ? modulus * lift : modulus);
igentype remaining = (upper >> stored) - (lower >> stored);
remaining = has_tiny_modulus && !is_tiny ? remaining + stored : remaining;

gentype rest = as_gentype((upper & ~exponent_mask) | as_igentype(1.0));
gentype divisor = as_gentype((lower & ~exponent_mask) | as_igentype(1.0));
gentype reciprocal = 1.0 / divisor;
do {
  igentype step = __builtin_elementwise_min(remaining, step_limit);
  remaining -= step;
  rest *= power_of_two(step);
  rest = cancelling_fma(divisor, rounder - mad(rest, reciprocal, rounder), rest);
} while (any_true(remaining > 0));

rest = (rest < 0.0 ? rest + divisor : rest) * as_gentype(lower & exponent_mask);
rest = copysign(has_tiny_modulus ? rest * GENTYPE_EPSILON : rest, x);
rgentype is_valid = size < GENTYPE_INFINITY && modulus > 0.0;
return !is_valid ? (gentype)GENTYPE_NAN : size < modulus ? x : rest;
