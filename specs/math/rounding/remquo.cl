// Long division of the two fractions, many bits at a step. Each partial
// remainder is less than the divisor and a multiple of its last bit, so fma
// gives it exactly. A step's size leaves room for a 2.5 ulp reciprocal.
const intn step_limit = GENTYPE_MANT_DIG - 5;
const gentype rounder = 1.5 / GENTYPE_EPSILON;

intn x_power, y_power;
gentype rest = fabs(frexp(x, &x_power));
gentype divisor = fabs(frexp(y, &y_power));
rgentype invalid = !(rest < GENTYPE_INFINITY) || !(divisor > 0.0);
// Below a quarter of y, x is the answer.
rgentype small = divisor == GENTYPE_INFINITY || convert_rgentype(x_power - y_power < -1);
gentype reciprocal = 1.0 / divisor;

intn remaining = __builtin_elementwise_max(x_power - y_power, (intn)-1);
ugentype digits = 0;
do {
  intn step = __builtin_elementwise_min(remaining, step_limit);
  remaining -= step;
  rest *= power_of_two(convert_igentype(step));
  gentype rounded = muladd(rest, reciprocal, rounder);
  rest = cancelling_fma(rounder - rounded, divisor, rest);
  // The rounder's own low bits are zero.
  digits = (digits << convert_ugentype(step)) + as_ugentype(rounded);
} while (any_true(remaining > 0));

digits = rest < 0.0 ? digits - 1 : digits;
rest = rest < 0.0 ? rest + divisor : rest;
gentype twice = rest + rest;
rgentype up = twice > divisor || (twice == divisor && (digits & 1) != 0);
digits = up ? digits + 1 : digits;
rest = up ? rest - divisor : rest;

igentype low = invalid || small ? 0 : as_igentype(digits & 127);
*quo = convert_intn((as_igentype(x) ^ as_igentype(y)) < 0 ? -low : low);
rest = ldexp(rest, y_power);
return invalid ? (gentype)GENTYPE_NAN : small ? x : as_igentype(x) < 0 ? -rest : rest;
