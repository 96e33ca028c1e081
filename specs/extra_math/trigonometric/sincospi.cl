// |x| is quarter / 2 + r, and whole turns.
const gentype shift = 1.5 / GENTYPE_EPSILON;
gentype size = fabs(x);
gentype turn = fma(rint(0.5 * size), -2.0, size);
gentype shifted = fma(turn, 2.0, shift);
gentype r = fma(shifted - shift, -0.5, turn);
ugentype quarter = as_ugentype(shifted);

// Coefficients from sincospi.sollya.
gentype s = r * r;
#if GENTYPE_BITS == 32
gentype p = fma(-0x1.331874p-1, s, 0x1.4680ap1);
p = fma(p, s, -0x1.4abc24p2);
gentype q = fma(0x1.d684aap-3, s, -0x1.55b7cep0);
q = fma(q, s, 0x1.03c1b8p2);
q = fma(q, s, -0x1.3bd3ccp2);
#else
gentype p = fma(0x1.dfc5cp-12, s, -0x1.e2f3f109ae53bp-8);
p = fma(p, s, 0x1.507821d4faccdp-4);
p = fma(p, s, -0x1.32d2ccd46a5a8p-1);
p = fma(p, s, 0x1.466bc6774afcfp1);
p = fma(p, s, -0x1.4abbce625bdaep2);
gentype q = fma(-0x1.b1674p-14, s, 0x1.f9c89cd0eb3e6p-10);
q = fma(q, s, -0x1.a6d1e7297f1d3p-6);
q = fma(q, s, 0x1.e1f5067b90e32p-3);
q = fma(q, s, -0x1.55d3c7e3c325cp0);
q = fma(q, s, 0x1.03c1f081b5a67p2);
q = fma(q, s, -0x1.3bd3cc9be45dep2);
#endif
gentype sine = fma(r, {const.pi}, r * s * p);
gentype cosine = fma(q, s, 1.0);

// Adding zero makes an exact zero positive.
const int sign_shift = GENTYPE_BITS - 1;
rgentype odd = (quarter & 1) != 0;
*cosval = as_gentype(as_ugentype(odd ? sine : cosine) ^ (quarter + 1) >> 1 << sign_shift) + 0.0;
gentype result = as_gentype(as_ugentype(odd ? cosine : sine) ^ quarter >> 1 << sign_shift) + 0.0;
return as_gentype(as_ugentype(result) ^ as_ugentype(size) ^ as_ugentype(x));
