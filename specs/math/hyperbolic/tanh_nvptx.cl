// Coefficients from tanh_nvptx.sollya.
gentype a = fabs(x);
gentype z = x * x;
#if GENTYPE_BITS == 32
gentype p = fma(0x1.517b9ep-10, z, -0x1.bf2cfp-8);
p = fma(p, z, 0x1.56004cp-6);
p = fma(p, z, -0x1.b7feeep-5);
p = fma(p, z, 0x1.11008ep-3);
p = fma(p, z, -0x1.5554fep-2);
gentype sum = hw_exp2(a * (2.0 * {const.log2_e_float})) + 1.0;
rgentype far = a >= 0.90625;
#else
gentype p = fma(-0x1.0da4ep-16, z, 0x1.438fep-14);
p = fma(p, z, -0x1.df54ep-13);
p = fma(p, z, 0x1.3365fdf543455p-11);
p = fma(p, z, -0x1.7d689f9bbac7bp-10);
p = fma(p, z, 0x1.d6cf27a8c9d7p-9);
p = fma(p, z, -0x1.226e162840acap-7);
p = fma(p, z, 0x1.664f477aae8dep-6);
p = fma(p, z, -0x1.ba1ba1b5050e8p-5);
p = fma(p, z, 0x1.111111110aca8p-3);
p = fma(p, z, -0x1.55555555554ffp-2);
// Past 20 the result is 1.
gentype shifted;
gentype growth = expm1_reduced(exp_reduce(2.0 * fmin(a, 20.0), -0.0, &shifted));
gentype scale = as_gentype((as_ugentype(shifted) << (GENTYPE_MANT_DIG - 1)) + as_ugentype(1.0));
gentype sum = fma(growth, scale, scale + 1.0);
rgentype far = a >= 0.625;
#endif
return copysign(far ? fma(-2.0, fast_recip(sum), 1.0) : fma(p * z, a, a), x);
