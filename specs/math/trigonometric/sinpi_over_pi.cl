// Every step of the reduction to [0, 1/2] is exact.
gentype reduced = muladd(rint(x * 0.5), -2.0, x);
gentype t = fabs(reduced);
t = t > 0.5 ? 1.0 - t : t;
gentype z = t * t;
// Coefficients from sinpi_over_pi.sollya.
#if GENTYPE_BITS == 32
gentype p = muladd(0x1.95019ap-6, z, -0x1.8607dp-3);
p = muladd(p, z, 0x1.9f993cp-1);
p = muladd(p, z, -0x1.a51a5ap0);
#else
static constant double terms[] = {
    (double)0x1.0740978384bd5p-22, (double)-0x1.d3e67626a2f8ep-18, (double)0x1.3746a0f29248bp-13,
    (double)-0x1.33816995daaafp-9, (double)0x1.ac6805cc8300bp-6, (double)-0x1.86a8e4720a12p-3,
    (double)0x1.9f9cb402bc428p-1, (double)-0x1.a51a6625307d3p0};
gentype p = polynomial(z, terms, 0, 7);
#endif
return copysign(muladd(t * z, p, t), reduced);
