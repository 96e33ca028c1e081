// Coefficients from erf_nvptx.sollya.
gentype a = fabs(x);
gentype z = x * x;
gentype p = fma(-0x1.28787ap-11, z, 0x1.42a6f6p-8);
p = fma(p, z, -0x1.b5b7c4p-6);
p = fma(p, z, 0x1.ce0af8p-4);
p = fma(p, z, -0x1.81268p-2);
p = fma(p, z, 0x1.06eba2p-3);
// Past 4 the result is 1.
gentype t = fmin(a, 4.0) - 1.0;
gentype exponent = fma(-0x1.b4c462p-10, t, 0x1.ab302p-7);
exponent = fma(exponent, t, -0x1.e4f564p-5);
exponent = fma(exponent, t, -0x1.376d9cp0);
exponent = fma(exponent, t, -0x1.e752bep1);
exponent = fma(exponent, t, -0x1.558eaep1);
return copysign(a >= 1.0 ? 1.0 - hw_exp2(exponent) : fma(a, p, a), x);
