// Adding zero to the cube lets the last sum keep the sign of a zero r.
gentype s = r * r;
gentype cube = fma(r, s, 0.0);

// Coefficients from sin_reduced.sollya.
#if GENTYPE_BITS == 32
gentype p = fma(s, 0x1.5d95fcp-19, -0x1.9f6e86p-13);
p = fma(s, p, 0x1.110ed2p-7);
p = fma(s, p, -0x1.55554cp-3);
return fma(cube, p, r);
#else
gentype t = s * s;
gentype odd = fma(t, fma(t, 0x1.88487p-49, 0x1.6123dp-33), 0x1.71de3a52b73e7p-19);
gentype even = fma(t, fma(t, -0x1.ae445p-41, -0x1.ae6454dfb894dp-26), -0x1.a01a01a015033p-13);
gentype p = fma(s, fma(s, odd, even), 0x1.11111111110cap-7);
p = fma(s, p, -0x1.5555555555555p-3);

// Rounding can pass 1 at the peak.
gentype sine = fma(cube, p, r);
sine = sine > 1.0 ? 1.0 : sine;
return sine < -1.0 ? -1.0 : sine;
#endif
