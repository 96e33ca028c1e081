// Coefficients from exp2_reduced.sollya.
gentype p = muladd(r, (gentype)0x1.e9774p-32, (gentype)0x1.e61d4p-28);
const gentype third = 0x1.b5252p-24;
static constant double terms[] = {
    0x1.62bfc65b25a9bp-20, 0x1.ffcbfc67cbb6fp-17, 0x1.4309130f6c26bp-13, 0x1.5d87fe789e58ap-10,
    0x1.3b2ab6fb9fda8p-7, 0x1.c6b08d704a12dp-5, 0x1.ebfbdff82c5a6p-3, {const.ln2}};
p = horner_pair(p, r, third, (gentype)coefficient(terms, 0));
p = horner_pair(p, r, (gentype)coefficient(terms, 1), (gentype)coefficient(terms, 2));
p = horner_pair(p, r, (gentype)coefficient(terms, 3), (gentype)coefficient(terms, 4));
p = horner_pair(p, r, (gentype)coefficient(terms, 5), (gentype)coefficient(terms, 6));
return exp_quadratic(r, (gentype)coefficient(terms, 7), p);
