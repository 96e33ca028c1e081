// The angle is 0, pi / 4 or pi / 2, plus atan(t). From 1/2 to 2, size - 1 is exact.
// Past 2^60 the result is pi / 2. A NaN passes through.
gentype size = fabs(x) > 0x1p60 ? 0x1p60 : fabs(x);
gentype above = size < 0.5 ? 0.0 : 1.0, below = size > 2.0 ? 0.0 : 1.0;
gentype t = accurate_div(fma(size, below, -above), fma(size, above, below));

// Coefficients from atan_gpu.sollya.
gentype s = t * t;
static constant double terms[] = {
    0x1.4b858p-7, -0x1.c181p-6, 0x1.56f63p-5,
    -0x1.a3989p-5, 0x1.dfe9822b2abc8p-5, -0x1.10f31fee3c368p-4,
    0x1.3b113dd6b931ep-4, -0x1.745cf4cca31dbp-4, 0x1.c71c7090f77f7p-4,
    -0x1.249249215e0cep-3, 0x1.9999999991148p-3, -0x1.5555555555516p-2};
gentype p = polynomial(s, terms, 0, 11);
return copysign(fma(above + 1.0 - below, 0.25 * {const.pi}, fma(t * s, p, t)), x);
