// erfc(a) = e^(-a^2) / (sqrt(pi) a + p / q). The larger a is, the more rounding
// errors p and q gather, and the less they matter. Constants from erfc.sollya.
const gentype underflows = GENTYPE_BITS == 32 ? (sgentype)10.2f : (sgentype)27.4f;
gentype a = fabs(x);
a = a > underflows ? underflows : a;
#if GENTYPE_BITS == 32
gentype p = fma(0x1.4c5262p-5, a, 0x1.064d0ap-2);
p = fma(p, a, 0x1.6841c4p-1);
p = fma(p, a, 0x1p0);
gentype q = fma(0x1.774fc8p-5, a, 0x1.26ebaep-2);
q = fma(q, a, 0x1.b3b2e4p-1);
q = fma(q, a, 0x1.5902cap0);
q = fma(q, a, 1.0);
const gentype sqrt_pi = 0x1.c5bf8ap0;
#else
gentype p = fma(0x1.2a2df1a0703bep-14, a, 0x1.5460e2e849749p-10);
p = fma(p, a, 0x1.7cbff58fbaf67p-7);
p = fma(p, a, 0x1.0ce65a5bc828p-4);
p = fma(p, a, 0x1.04f530f68818ep-2);
p = fma(p, a, 0x1.64a1262c9a8ap-1);
p = fma(p, a, 0x1.5173995c2eb76p0);
p = fma(p, a, 0x1.9a96a78a2f2e9p0);
p = fma(p, a, 0x1p0);
gentype q = fma(0x1.5075a1c47b5d4p-14, a, 0x1.801372a7081aep-10);
q = fma(q, a, 0x1.b0423e41190efp-7);
q = fma(q, a, 0x1.356c152c9104fp-4);
q = fma(q, a, 0x1.33c300f317bf6p-2);
q = fma(q, a, 0x1.b737d2be95191p-1);
q = fma(q, a, 0x1.c1729d31337d8p0);
q = fma(q, a, 0x1.3f1310390278dp1);
q = fma(q, a, 0x1.1fbc5dd0aa3c4p1);
q = fma(q, a, 1.0);
const gentype sqrt_pi = 0x1.c5bf891b4ef6bp0;
#endif
gentype square_error;
gentype square = two_product(a, a, &square_error);
gentype result = exp_extended(-square, -square_error) * accurate_div(q, fma(sqrt_pi * a, q, p));
return x < 0.0 ? 2.0 - result : result;
