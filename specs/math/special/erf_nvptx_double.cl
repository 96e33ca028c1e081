// Coefficients from erf_nvptx.sollya.
static constant double terms[] = {
    -0x1.ac191p-31, 0x1.d73dp-27, -0x1.5c0bbp-23,
    0x1.b9807b9dbf181p-20, -0x1.f4ca5b4bf10cdp-17, 0x1.f9a2bb445370ap-14,
    -0x1.c02db03fa0ca2p-11, 0x1.565bccf906399p-8, -0x1.b82ce311f6f5bp-6,
    0x1.ce2f21a040affp-4, -0x1.812746b0379b5p-2, 0x1.06eba8214db68p-3,
    0x1.09da197b70ed7p-14, 0x1.c1c452de7c157p-9, 0x1.8cce66aa83124p-5,
    0x1.37aea6a7c4d33p-2, 0x1.f3f47a6349a38p-1, 0x1.91180ae3e87afp0,
    0x1.b2ff7e4f54542p-1,
    0x1.574fec9d1c083p-17, 0x1.b7a77b209d79cp-11, 0x1.02241615fb45dp-6,
    0x1.00daa65b9c286p-3, 0x1.067fcc49e51cfp-1, 0x1.17901e3ff586cp0};

// Without its last bit, each step of a outweighs the rounding errors, so the
// result never steps back.
uint2 words = as_uint2(x);
words.x = fabs(x) >= 0.5 ? words.x & ~1u : words.x;
gentype a = fabs(as_double(words));
if (!(a >= 1.0)) {
  gentype z = a * a;
  gentype p = polynomial(z, terms, 0, 11);
  return copysign(fma(a, p, a), x);
}

// Past 6 the result is 1.
a = capped(a, 6.0);
gentype t = a - 1.0;
gentype p = polynomial(t, terms, 12, 18);
gentype q = polynomial(t, terms, 19, 24);
gentype shifted;
gentype growth = expm1_reduced(exp_reduce(-fma(a, a, fast_div(p, fma(q, t, 1.0))), -0.0, &shifted));
gentype scale = shifted_power(shifted, 1.0);
return copysign(fma(-scale, growth, 1.0 - scale), x);
