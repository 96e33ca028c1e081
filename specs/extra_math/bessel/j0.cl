gentype a = fabs(x);
if (a >= 8.0)
  return bessel_wave0(a, 1);

// The squares of the two zeros below 8 are factored out. All others lie beyond,
// so what is left has terms of one sign in t. Constants from j.sollya.
gentype t = fma(-x, x, 64.0);
#if GENTYPE_BITS == 32
const gentype first = 0x1.721fb8p2, first_tail = 0x1.18aeeep-28;
const gentype second = 0x1.e78a4ap4, second_tail = 0x1.88775cp-22;
gentype p = fma(0x1.45041p-65, t, 0x1.6d94d4p-58);
p = fma(p, t, 0x1.1c9614p-49);
p = fma(p, t, 0x1.b96624p-42);
p = fma(p, t, 0x1.0ab0bp-34);
p = fma(p, t, 0x1.ae4762p-28);
p = fma(p, t, 0x1.a1ffbep-22);
p = fma(p, t, 0x1.86c892p-17);
p = fma(p, t, 0x1.70d78p-14);
#else
const gentype first = 0x1.721fb80462bbbp2, first_tail = 0x1.db60c816c15d3p-52;
const gentype second = 0x1.e78a4a621dd6fp4, second_tail = -0x1.10d7c5048826bp-52;
gentype p = fma(0x1.b34b7fd2c6cdp-112, t, 0x1.9cf7f1624b56dp-103);
p = fma(p, t, 0x1.57833376c358ap-93);
p = fma(p, t, 0x1.9b3ec8f8384f2p-84);
p = fma(p, t, 0x1.a7f36c000d9dfp-75);
p = fma(p, t, 0x1.6891bd7b9efcep-66);
p = fma(p, t, 0x1.f0b0157fb85c6p-58);
p = fma(p, t, 0x1.0d978662d33c8p-49);
p = fma(p, t, 0x1.bd3c2eec15c78p-42);
p = fma(p, t, 0x1.0a698d098a6a6p-34);
p = fma(p, t, 0x1.ae528ba6826dep-28);
p = fma(p, t, 0x1.a1fee49614bd1p-22);
p = fma(p, t, 0x1.86c89ec148fd7p-17);
p = fma(p, t, 0x1.70d77f560145cp-14);
#endif
p = fma(fma(x, x, -first), p, -first_tail * p);
p = fma(fma(x, x, -second), p, -second_tail * p);
const gentype tiny = GENTYPE_BITS == 32 ? 0x1p-12 : 0x1p-27;
return a < tiny || p > 1.0 ? 1.0 : p;
