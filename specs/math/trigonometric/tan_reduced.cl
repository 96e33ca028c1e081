// A rational function, from tan_reduced.sollya, so that one division serves
// both the tangent and its reciprocal.
gentype s = r * r;
#if GENTYPE_BITS == 32
gentype p = -0x1.886396p-4;
gentype q = muladd(s, 0x1.3e5aa4p-7, -0x1.b76e6p-2);
#else
gentype p = muladd(s, muladd(s, -0x1.f623710c1b316p-18, 0x1.6fc2dee21eaf9p-9), -0x1.06b8e7ef01f51p-3);
gentype q = muladd(s, muladd(s, -0x1.b51c3968638c4p-13, 0x1.7e795a42d8957p-6), -0x1.d8b1c94cd64d7p-2);
#endif
// A positive zero for the cube lets the sum keep the sign of a zero r.
gentype upper = muladd(positive_product(r, s), p, r);
gentype lower = muladd(s, q, 1.0);
return accurate_div(invert ? lower : upper, invert ? upper : lower);
