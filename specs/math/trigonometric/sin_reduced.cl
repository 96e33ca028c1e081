// A positive zero for the cube lets the last sum keep the sign of a zero r.
gentype s = r * r;
gentype cube = positive_product(r, s);

// Coefficients from sin_reduced.sollya.
#if GENTYPE_BITS == 32
gentype p = muladd(s, 0x1.5d95fcp-19, -0x1.9f6e86p-13);
p = muladd(s, p, 0x1.110ed2p-7);
p = muladd(s, p, -0x1.55554cp-3);
return sine_peak(muladd(cube, p, r), r);
#else
static constant double terms[] = {
    (double)0x1.88487p-49, (double)-0x1.ae445p-41, (double)0x1.6123dp-33,
    (double)-0x1.ae6454dfb894dp-26, (double)0x1.71de3a52b73e7p-19, (double)-0x1.a01a01a015033p-13,
    (double)0x1.11111111110cap-7, (double)-0x1.5555555555555p-3};
gentype p = paired_polynomial(s, terms, 6);
p = muladd(s, p, (gentype)coefficient(terms, 6));
p = muladd(s, p, (gentype)coefficient(terms, 7));
return within_one(muladd(cube, p, r));
#endif
