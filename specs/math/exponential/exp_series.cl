// Coefficients from exp_series.sollya.
static constant double terms[] = {
    0x1.28b14p-22, 0x1.a0199575c3d3ep-16, 0x1.6c16c1861b6a9p-10, 0x1.555555554fdcbp-5, 0x1.000000000000cp-1,
    0x1.af521p-26, 0x1.71dep-19, 0x1.a01a01aca958bp-13, 0x1.111111110ff6fp-7, 0x1.5555555555557p-3};
*odd = polynomial(z, terms, 5, 9);
return polynomial(z, terms, 0, 4);
