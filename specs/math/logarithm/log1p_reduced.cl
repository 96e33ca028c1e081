// The result is 2 * atanh(s). Coefficients from log1p_reduced.sollya.
gentype s = fast_div(r, r + 2.0);
gentype z = s * s;
#if GENTYPE_BITS == 32
gentype p = muladd(z, 0x1.36e836p-2, 0x1.992accp-2);
p = muladd(p, z, 0x1.5555b4p-1);
#else
gentype p = muladd(z, 0x1.3ab8ep-3, 0x1.38539p-3);
p = muladd(p, z, 0x1.7474d8d4bbad3p-3);
p = horner_pair(p, z, 0x1.c71c01a710efcp-3, 0x1.249249b1b0d8cp-2);
p = horner_pair(p, z, 0x1.99999998f1734p-2, 0x1.5555555555773p-1);
#endif
// 2 * s is r - r * s, which keeps the error of s out of the leading term.
return muladd(s, muladd(p, z, -r), r);
