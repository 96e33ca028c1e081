// Coefficients from exp2_reduced.sollya.
#if GENTYPE_BITS == 32
gentype p = muladd(r, 0x1.3fa208p-13, 0x1.5f0b82p-10);
p = muladd(p, r, 0x1.3b30ap-7);
p = muladd(p, r, 0x1.c6af76p-5);
p = muladd(p, r, 0x1.ebfbd8p-3);
const gentype slope = 0x1.62e43p-1;
#else
gentype p = muladd(r, 0x1.e9774p-32, 0x1.e61d4p-28);
p = horner_pair(p, r, 0x1.b5252p-24, 0x1.62bfc65b25a9bp-20);
p = horner_pair(p, r, 0x1.ffcbfc67cbb6fp-17, 0x1.4309130f6c26bp-13);
p = horner_pair(p, r, 0x1.5d87fe789e58ap-10, 0x1.3b2ab6fb9fda8p-7);
p = horner_pair(p, r, 0x1.c6b08d704a12dp-5, 0x1.ebfbdff82c5a6p-3);
const gentype slope = {const.ln2};
#endif
return exp_quadratic(r, slope, p);
