// A polynomial of its own, one degree above exp2's, keeps the error near 1 ulp.
// Constants from exp10.sollya.
const gentype log2_10 = {const.log2_10_float};
const gentype log10_2_head = 0x1.344136p-2, log10_2_tail = -0x1.ec10cp-27;
const gentype shift = 1.5 / GENTYPE_EPSILON;
gentype shifted = fma(x, log2_10, shift);
gentype n = shifted - shift;
gentype r = fma(n, -log10_2_tail, fma(n, -log10_2_head, x));
gentype p = fma(r, 0x1.a4aac2p-3, 0x1.156d96p-1);
p = fma(p, r, 0x1.2bdbdp0);
p = fma(p, r, 0x1.046f98p1);
p = fma(p, r, 0x1.535248p1);
// Horner's rule to the end would round the slope, and step back where r < 0.
return exp_scale(1.0 + fma(r, 0x1.26bb1cp1, r * r * p), shifted);
