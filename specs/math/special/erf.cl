// erf(a) = y / sqrt(1 + y^2), where y = a p(a^2) / q(a^2). The closer erf is to
// 1, the less an error in y matters, so one formula serves every argument.
// Coefficients from erf.sollya.
gentype a = fabs(x);
gentype z = x * x;
#if GENTYPE_BITS == 32
const gentype linear = 0x1p-13, saturated = 3.9;
gentype p = muladd(0x1.b3e9a6p-23, z, -0x1.54c29p-20);
p = muladd(p, z, 0x1.7b4f7ap-16);
p = muladd(p, z, 0x1.af514cp-14);
p = muladd(p, z, 0x1.79f2f8p-10);
p = muladd(p, z, 0x1.9d21b6p-7);
p = muladd(p, z, 0x1.499d5ap-4);
p = muladd(p, z, 0x1.5e6f2cp-2);
p = muladd(p, z, 0x1.20dd76p0);
#else
const gentype linear = 0x1p-28, saturated = 5.9;
// Without its last two bits, each step of z outweighs the rounding errors of p / q.
z = as_gentype(as_ugentype(z) & ~(sugentype)3);
static constant double terms[] = {
    (double)0x1.1a14da6c5e1e1p-51, (double)-0x1.951a7d01df051p-47, (double)0x1.733857ff6b011p-41,
    (double)-0x1.90bb7c692f034p-40, (double)0x1.2695a8f48004bp-32, (double)0x1.f2ca176f37571p-29,
    (double)0x1.744e3e4b90698p-24, (double)0x1.9ff4bdcf1b96ap-20, (double)0x1.7137f51b1babbp-16,
    (double)0x1.1bd12b1436401p-12, (double)0x1.522cac1f32a1ep-9, (double)0x1.60425fd3ebcd4p-6,
    (double)0x1.76ce9dc2c3c66p-4, (double)0x1.5e6f7854bf7dcp-2,
    (double)0x1.27a6d1ae8d5c3p-27, (double)-0x1.62f35527aec8bp-20, (double)0x1.46eb2e7ba6968p-14,
    (double)-0x1.0bd00832bdd15p-9, (double)0x1.2be0077ec2ebfp-6, (double)0x1.085db4e18c11dp-5};
gentype p = polynomial(z, terms, 0, 13);
gentype q = polynomial(z, terms, 14, 19);
q = muladd(q, z, 1.0);
p = muladd(fast_div(p, q), z, 0x1.20dd750429b6dp0);
#endif
gentype y = a * p;
// Unlike y / sqrt(1 + y^2), each step here moves one way only as y grows.
gentype result = fast_rsqrt(1.0 + fast_recip(y * y));
result = a < linear ? y : result;
return copysign(a > saturated || result > 1.0 ? 1.0 : result, x);
