// Coefficients from tanh_nvptx.sollya.
gentype a = fabs(x);
gentype z = x * x;
#if GENTYPE_BITS == 32
gentype p = fma(0x1.517b9ep-10, z, -0x1.bf2cfp-8);
p = fma(p, z, 0x1.56004cp-6);
p = fma(p, z, -0x1.b7feeep-5);
p = fma(p, z, 0x1.11008ep-3);
p = fma(p, z, -0x1.5554fep-2);
gentype inverse = fast_recip(hw_exp2(a * (2.0 * {const.log2_e_float})) + 1.0);
rgentype far = a >= 0.90625;
gentype deficit = far ? inverse + inverse : -p * z;
#else
// Past 20 the result is 1.
gentype shifted;
gentype growth = expm1_reduced(exp_reduce(capped(2.0 * a, 40.0), -0.0, &shifted));
gentype scale = shifted_power(shifted, 0.5);
gentype above = fma(fma(z + 0x1.29p9, z, 0x1.5feap15), z, 0x1.49eb6p19) * z;
gentype below = fma(fma(fma(z + 0x1.3bp9, z, 0x1.960ep15), z, 0x1.cde32p19), z, 0x1.eee11p20);
rgentype far = a >= 0.625;
gentype deficit = fast_div(far ? 1.0 : above, far ? fma(growth, scale, scale + 0.5) : below);
#endif
// The result falls short of 1, or near zero of x, by that part.
gentype bound = far ? 1.0 : a;
return copysign(fma(-deficit, bound, bound), x);
