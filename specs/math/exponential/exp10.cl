// A polynomial of its own, one degree above exp2's, keeps the error near 1 ulp.
// Constants from exp10.sollya.
const gentype log2_10 = {const.log2_10_float};
gentype log10_2_head = 0x1.344136p-2, log10_2_tail = -0x1.ec10cp-27;
log10_2_head = short_head(log10_2_head, &log10_2_tail);
gentype code;
gentype n = exp_multiple(&x, log2_10, &code);
gentype r = muladd(n, -log10_2_tail, muladd(n, -log10_2_head, x));
gentype p = muladd(r, 0x1.a4aac2p-3, 0x1.156d96p-1);
p = muladd(p, r, 0x1.2bdbdp0);
p = muladd(p, r, 0x1.046f98p1);
p = muladd(p, r, 0x1.535248p1);
return exp_rescale(exp_quadratic(r, 0x1.26bb1cp1, p), code);
