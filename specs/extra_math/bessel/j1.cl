gentype a = fabs(x);
if (a >= 8.0)
  return copysign(1.0, x) * bessel_wave1(a, 1);

// The squares of the two zeros below 8 are factored out. All others lie beyond,
// so what is left has terms of one sign in t. Constants from j.sollya.
gentype t = fma(-x, x, 64.0);
#if GENTYPE_BITS == 32
const gentype first = 0x1.d5d2b4p3, first_tail = 0x1.89822cp-25;
const gentype second = 0x1.89bf66p5, second_tail = 0x1.ca90c8p-25;
gentype p = fma(0x1.dd3152p-70, t, 0x1.52f34cp-62);
p = fma(p, t, 0x1.1042dp-53);
p = fma(p, t, 0x1.f0022p-46);
p = fma(p, t, 0x1.6098f4p-38);
p = fma(p, t, 0x1.5dbf94p-31);
p = fma(p, t, 0x1.bdc3bap-25);
p = fma(p, t, 0x1.3848bap-19);
p = fma(p, t, 0x1.517f3p-15);
#else
const gentype first = 0x1.d5d2b4189822cp3, first_tail = -0x1.c6a0d245172bap-54;
const gentype second = 0x1.89bf66072a432p5, second_tail = 0x1.25355661cb79cp-51;
gentype p = fma(0x1.b99ce379db113p-117, t, 0x1.cd5741415e20ap-108);
p = fma(p, t, 0x1.974a2815a8fb5p-98);
p = fma(p, t, 0x1.08cbbdc26b265p-88);
p = fma(p, t, 0x1.29c9b37c35f53p-79);
p = fma(p, t, 0x1.16e66b354ee22p-70);
p = fma(p, t, 0x1.abca872b2450bp-62);
p = fma(p, t, 0x1.06415089adf62p-53);
p = fma(p, t, 0x1.f27e2f2524182p-46);
p = fma(p, t, 0x1.606db33578989p-38);
p = fma(p, t, 0x1.5dc281b8948abp-31);
p = fma(p, t, 0x1.bdc395497230ap-25);
p = fma(p, t, 0x1.3848b9914d38ep-19);
p = fma(p, t, 0x1.517f30234baa5p-15);
#endif
p = fma(fma(x, x, -first), p, -first_tail * p);
p = fma(fma(x, x, -second), p, -second_tail * p);
const gentype tiny = GENTYPE_BITS == 32 ? 0x1p-12 : 0x1p-27;
return x * (a < tiny ? 0.5 : p);
