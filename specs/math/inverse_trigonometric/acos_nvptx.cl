// Near the ends, acos(a) is 2 * asin(sqrt((1 - a) / 2)).
rgentype near_ends = fabs(x) > 0.5625;
gentype folded = fma(fabs(x), -0.5, 0.5);
// The addend keeps the estimate finite at zero.
gentype inverse = fast_rsqrt(folded + GENTYPE_MIN);
gentype root = folded * inverse;
root = fma(fma(-root, root, folded), 0.5 * inverse, root);
gentype r = near_ends ? copysign(root, x) : x;

// Coefficients from acos_nvptx.sollya.
gentype s = r * r;
gentype p = fma(0x1.a36f12p-5, s, 0x1.2f5412p-6);
p = fma(p, s, 0x1.7e75b6p-5);
p = fma(p, s, 0x1.3296fcp-4);
p = fma(p, s, 0x1.555728p-3);
gentype angle = fma(r * s, p, r);
return near_ends ? fma(angle, 2.0, x < 0.0 ? M_PI_F : 0.0) : M_PI_2_F - angle;
