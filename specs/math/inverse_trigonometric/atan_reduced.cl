// Coefficients from atan_reduced.sollya.
gentype s = t * t;
#if GENTYPE_BITS == 32
gentype p = muladd(s, -0x1.3374a8p-8, 0x1.8e52p-6);
p = muladd(s, p, -0x1.e8d9eap-5);
p = muladd(s, p, 0x1.96fc18p-4);
p = muladd(s, p, -0x1.1f5d1ep-3);
p = muladd(s, p, 0x1.990b3p-3);
p = muladd(s, p, -0x1.5552b4p-2);
return muladd(t * s, p, t);
#else
// A polynomial would need 20 terms.
static constant double terms[] = {
    (double)-0x1.65e4ed8dfc6bep-11, (double)-0x1.6c024d0d8137bp-6, (double)-0x1.769dbc9b03eeep-3,
    (double)-0x1.24519671e7dcep-1, (double)-0x1.7a09573a3cfe7p-1, (double)-0x1.5555555555463p-2,
    (double)0x1.8c03369eba085p-11, (double)0x1.fa14767a5f881p-6, (double)0x1.55c98826c2f2p-2,
    (double)0x1.75a80527147c6p0, (double)0x1.7c940ba7026eap1, (double)0x1.6853ce3878fa8p1};
gentype p = polynomial(s, terms, 0, 5);
gentype q = polynomial(s, terms, 6, 11);
return t + fast_div(t * s * p, muladd(s, q, 1.0));
#endif
