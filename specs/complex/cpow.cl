if (w.x == 0.0 && w.y == 0.0)
  return (gentype2)(1.0, 0.0);
if (__builtin_expect(!all(isfinite(z) && isfinite(w)) || all(z == 0.0), 0)) {
  gentype2 log_z = clog(z);
  return cexp(complex_multiply(w.x, w.y, log_z.x, log_z.y));
}

// From constants.sollya.
#if GENTYPE_BITS == 32
const gentype half_pi = {const.half_pi_float}, half_pi_tail = -0x1.777a5cp-25;
#else
const gentype half_pi = {const.half_pi}, half_pi_tail = 0x1.1a62633145c07p-54;
#endif

// The angle of z is a whole number of quarter turns, which is exact, and the
// offset from that axis.
bool steep = fabs(z.y) > fabs(z.x);
gentype quarters = copysign(steep ? 1.0 : z.x < 0.0 ? 2.0 : 0.0, z.y);
gentype offset = atan(full_range_div(steep ? -z.x : z.y, steep ? z.y : z.x));
gentype angle_tail, log_tail;
gentype angle = fast_two_sum(quarters * half_pi, offset, &angle_tail);
angle_tail = muladd(quarters, half_pi_tail, angle_tail);
gentype log_head = log_modulus(z, &log_tail);

// An exponent this large leaves no digit of the result, but must not make a NaN.
gentype2 reach = fabs(w) * (fabs(log_head) + fabs((gentype2)(offset, angle)));
if (reach.x + reach.y > GENTYPE_MAX / 4)
  w *= 0x1p-16;

// The real part of w turns the axis by `whole` quarters and `rest` radians.
gentype turns = w.x * (0.25 * quarters);
gentype turned_quarters = 4.0 * (turns - rint(turns));
gentype whole = rint(turned_quarters);
gentype rest = (turned_quarters - whole) * half_pi;

// What remains of w * log(z), as heads and tails.
gentype2 radial_error, angular_error, first_lost, second_lost, tail;
gentype2 radial = lopsided_product(w, (gentype2)log_head, &radial_error);
gentype2 angular = lopsided_product((gentype2)(-w.y, w.x), (gentype2)(angle, offset), &angular_error);
gentype2 head = two_sum(two_sum(radial, angular, &first_lost), (gentype2)(0.0, rest), &second_lost);
gentype2 errors = muladd(w, (gentype2)log_tail, (radial_error + angular_error) + (first_lost + second_lost));
errors.x = muladd(-w.y, angle_tail, errors.x);
head = two_sum(head, errors, &tail);

gentype cosine;
gentype sine = sincos(head.y, &cosine);
gentype nudge = fabs(tail.y) < 0.25 ? tail.y : 0.0;
gentype2 unit = (gentype2)(muladd(-sine, nudge, cosine), muladd(cosine, nudge, sine));
int count = convert_int(whole);
unit = count & 1 ? (gentype2)(-unit.y, unit.x) : unit;
unit = count & 2 ? -unit : unit;
// The sign of a zero would otherwise depend on the count.
unit = unit == 0.0 ? (gentype2)(0.0, copysign(0.0, z.y)) : unit;
return times_exp(unit, head.x, tail.x, 0);
