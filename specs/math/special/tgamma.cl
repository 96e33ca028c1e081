// Past this, the result overflows, or for a negative x underflows.
const gentype limit = GENTYPE_BITS == 32 ? 44 : 185;
gentype a = fabs(x);
rgentype small = a < 1.0;
gentype y = small ? unfused(a) + 1.0 : a;
y = y > limit ? limit : y;

// log(gamma(y)) = (y - 1/2) (log(y) - 1) + offset + p / q, where p / q is below
// 0.09. Constants from tgamma.sollya.
#if GENTYPE_BITS == 32
gentype p = muladd(0x1.867362p1, y, 0x1.31eb9cp1);
p = muladd(p, y, 0x1.26117ap0);
gentype q = muladd(0x1.24d6fp5, y, 0x1.cadd18p4);
q = muladd(q, y, 0x1.e00b14p3);
q = muladd(q, y, 1.0);
const gentype offset = 0x1.acfe3ap-2;
#else
static constant double terms[] = {
    (double)0x1.7db72257d314cp2, (double)0x1.fde211bf3de1p4, (double)0x1.772b5d181f715p6,
    (double)0x1.3b5dc8165c845p7, (double)0x1.4610de9e42a28p7, (double)0x1.7cfdaf71fe3b4p6,
    (double)0x1.b11205f03ee01p4, (double)0x1.9b825748de719p0,
    (double)0x1.1e4959c1de3f4p6, (double)0x1.7e698d4f6fba9p8, (double)0x1.19f935795fef4p10,
    (double)0x1.dc3c7c3f5d70ap10, (double)0x1.f253da5f7035cp10, (double)0x1.2cb51020b731dp10,
    (double)0x1.7d03d1dd4b5e8p8, (double)0x1.5fd8990e7a976p5};
gentype p = polynomial(y, terms, 0, 7);
gentype q = polynomial(y, terms, 8, 15);
q = muladd(q, y, 1.0);
const gentype offset = 0x1.acfe390c97d69p-2;
#endif
gentype log_tail, product_error, sum_error;
gentype log_head = log_extended(y, &log_tail);
gentype product = two_product(y - 0.5, log_head - 1.0, &product_error);
gentype head = fast_two_sum(product, offset + fast_div(p, q), &sum_error);
gentype tail = muladd(y - 0.5, log_tail, product_error) + sum_error;

// Both sides of the quotient are scaled up where x may be subnormal, and where
// 1 / gamma(y) underflows before the result does.
const int power = GENTYPE_MAX_EXP / 2;
gentype divisor = small ? x * power_of_two((igentype)power) : 1.0;
gentype bias = small ? (gentype)power : 0.0;
rgentype negative = x < 0.0;
if (any_true(negative)) {
  // gamma(x) = pi / (sin(pi x) gamma(1 + a)).
  gentype sine = sinpi_over_pi(x);
  gentype reflected = sine * (small ? 1.0 : a) * power_of_two((igentype)power);
  divisor = negative ? (sine == 0.0 ? GENTYPE_NAN : reflected) : divisor;
  bias = negative ? (gentype)power : bias;
  head = negative ? -head : head;
  tail = negative ? -tail : tail;
}

gentype shifted;
gentype r = exp_reduce(head, tail, &shifted);
gentype result = overflowing_div(exp_scale(1.0 + expm1_reduced(r), shifted + bias), divisor);
// Makes the small factorials exact.
return x == rint(x) ? rint(result) : result;
