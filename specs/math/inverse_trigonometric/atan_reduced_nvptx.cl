// Coefficients from atan_reduced_nvptx.sollya.
gentype s = t * t;
gentype p = fma(0x1.a7f776p-9, s, -0x1.215caep-6);
p = fma(p, s, 0x1.73d316p-5);
p = fma(p, s, -0x1.3d354ap-4);
p = fma(p, s, 0x1.b8c28ap-4);
p = fma(p, s, -0x1.239116p-3);
p = fma(p, s, 0x1.998ad6p-3);
p = fma(p, s, -0x1.55554ap-2);
return fma(t * s, p, t);
