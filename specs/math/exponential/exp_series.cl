// Coefficients from exp_series.sollya.
#if GENTYPE_BITS == 32
gentype even = muladd(z, 0x1.6d4f2cp-10, 0x1.5554e6p-5);
even = muladd(even, z, 0.5);
*odd = muladd(z, 0x1.1227c4p-7, 0x1.5554bp-3);
#else
gentype even = muladd(z, 0x1.28b14p-22, 0x1.a0199575c3d3ep-16);
even = muladd(even, z, 0x1.6c16c1861b6a9p-10);
even = muladd(even, z, 0x1.555555554fdcbp-5);
even = muladd(even, z, 0x1.000000000000cp-1);
gentype p = muladd(z, 0x1.af521p-26, 0x1.71dep-19);
p = muladd(p, z, 0x1.a01a01aca958bp-13);
p = muladd(p, z, 0x1.111111110ff6fp-7);
*odd = muladd(p, z, 0x1.5555555555557p-3);
#endif
return even;
