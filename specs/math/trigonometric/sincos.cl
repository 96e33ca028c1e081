ugentype count;
gentype r = reduce_angle(x, 2, 0, &count);

// Coefficients from sincos.sollya.
gentype s = r * r;
#if GENTYPE_BITS == 32
gentype p = fma(s, fma(s, -0x1.992036p-13, 0x1.1106cep-7), -0x1.555544p-3);
gentype q = fma(s, fma(s, -0x1.6455b6p-10, 0x1.553eep-5), -0x1.ffffb6p-2);
#else
gentype p = fma(s, 0x1.5d8d7p-33, -0x1.ae5e520ebe408p-26);
p = fma(s, p, 0x1.71de355c64486p-19);
p = fma(s, p, -0x1.a01a019befbc5p-13);
p = fma(s, p, 0x1.111111110f751p-7);
p = fma(s, p, -0x1.5555555555548p-3);
gentype q = fma(s, -0x1.8fb06p-37, 0x1.1ee9fp-29);
q = fma(s, q, -0x1.27e4f8112e4f3p-22);
q = fma(s, q, 0x1.a01a019cbde67p-16);
q = fma(s, q, -0x1.6c16c16c15217p-10);
q = fma(s, q, 0x1.555555555554cp-5);
q = fma(s, q, -0.5);
#endif
// Adding zero to the cube lets the sum keep the sign of a zero r.
gentype sine = fma(fma(r, s, 0.0), p, r);
gentype cosine = fma(s, q, 1.0);

rgentype odd = (count & 1) != 0;
ugentype half_turn = count >> 1 << (GENTYPE_BITS - 1);
*cosval = as_gentype(as_ugentype(odd ? -sine : cosine) ^ half_turn);
return as_gentype(as_ugentype(odd ? cosine : sine) ^ half_turn);
