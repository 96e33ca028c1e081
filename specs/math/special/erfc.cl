// erfc(a) = e^(-a^2) / (1 + a (sqrt(pi) - p / q)). Constants from erfc.sollya.
const gentype underflows = GENTYPE_BITS == 32 ? (sgentype)10.2f : (sgentype)27.4f;
gentype a = fabs(x);
a = a > underflows ? underflows : a;
// On this coarser grid, each step of a outweighs the rounding errors of p / q,
// so the result never steps back.
a = a < 1.0 ? (a + 1.0) - 1.0 : a;
#if GENTYPE_BITS == 32
gentype p = muladd(0x1.39e566p-5, a, 0x1.c5c8f8p-3);
p = muladd(p, a, 0x1.1d8bd8p-1);
p = muladd(p, a, 0x1.49c412p-1);
gentype q = muladd(0x1.39ef9ep-5, a, 0x1.0581fcp-2);
q = muladd(q, a, 0x1.92878cp-1);
q = muladd(q, a, 0x1.4a452ap0);
q = muladd(q, a, 1.0);
const gentype sqrt_pi = 0x1.c5bf8ap0;
#else
static constant double terms[] = {
    (double)0x1.258afad66f58ep-14, (double)0x1.468f5f64f7b7ep-10, (double)0x1.6323b41bb7fa8p-7,
    (double)0x1.e571c0785deebp-5, (double)0x1.c4f4bc14cd5f8p-3, (double)0x1.26f6d7eaeeacp-1,
    (double)0x1.06bd149e597adp0, (double)0x1.27a80cf5faefcp0, (double)0x1.49c4282e4a83ap-1,
    (double)0x1.258afad617078p-14, (double)0x1.56d1b3d5f4a63p-10, (double)0x1.891dcd1b5ab7ap-7,
    (double)0x1.1e0455026a4e6p-4, (double)0x1.20a90036f28c1p-2, (double)0x1.a1826f122acffp-1,
    (double)0x1.b0a3edf8bd796p0, (double)0x1.36e5cedceddf4p1, (double)0x1.1bd28f395c148p1};
gentype p = polynomial(a, terms, 0, 8);
gentype q = polynomial(a, terms, 9, 17);
q = muladd(q, a, 1.0);
const gentype sqrt_pi = 0x1.c5bf891b4ef6bp0;
#endif
gentype divisor = muladd(a, sqrt_pi - fast_div(p, q), 1.0);
gentype result = gaussian_over(a, divisor);
return x < 0.0 ? 2.0 - result : result;
