ugentype count;
gentype r = reduce_angle(x, 2, 0, &count);

// Coefficients from tan_nvptx_float.sollya.
gentype s = r * r;
gentype p = fma(0x1.392be4p-7, s, 0x1.7340f2p-9);
p = fma(p, s, 0x1.932afep-6);
p = fma(p, s, 0x1.b524aap-5);
p = fma(p, s, 0x1.1130cap-3);
p = fma(p, s, 0x1.5554dp-2);
gentype tangent = fma(r * s, p, r);
return (count & 1) != 0 ? fast_recip(-tangent) : tangent;
