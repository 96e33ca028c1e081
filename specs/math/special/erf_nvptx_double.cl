// Without its last bit, each step of a outweighs the rounding errors, so the
// result never steps back. Coefficients from erf_nvptx.sollya.
gentype a = fabs(x);
a = a >= 0.5 ? as_gentype(as_ugentype(a) & ~(sugentype)1) : a;
if (!(a >= 1.0)) {
  gentype z = a * a;
  gentype p = fma(-0x1.ac191p-31, z, 0x1.d73dp-27);
  p = fma(p, z, -0x1.5c0bbp-23);
  p = fma(p, z, 0x1.b9807b9dbf181p-20);
  p = fma(p, z, -0x1.f4ca5b4bf10cdp-17);
  p = fma(p, z, 0x1.f9a2bb445370ap-14);
  p = fma(p, z, -0x1.c02db03fa0ca2p-11);
  p = fma(p, z, 0x1.565bccf906399p-8);
  p = fma(p, z, -0x1.b82ce311f6f5bp-6);
  p = fma(p, z, 0x1.ce2f21a040affp-4);
  p = fma(p, z, -0x1.812746b0379b5p-2);
  p = fma(p, z, 0x1.06eba8214db68p-3);
  return copysign(fma(a, p, a), x);
}

// Past 6 the result is 1.
a = a > 6.0 ? 6.0 : a;
gentype t = a - 1.0;
gentype p = fma(0x1.09da197b70ed7p-14, t, 0x1.c1c452de7c157p-9);
p = fma(p, t, 0x1.8cce66aa83124p-5);
p = fma(p, t, 0x1.37aea6a7c4d33p-2);
p = fma(p, t, 0x1.f3f47a6349a38p-1);
p = fma(p, t, 0x1.91180ae3e87afp0);
p = fma(p, t, 0x1.b2ff7e4f54542p-1);
gentype q = fma(0x1.574fec9d1c083p-17, t, 0x1.b7a77b209d79cp-11);
q = fma(q, t, 0x1.02241615fb45dp-6);
q = fma(q, t, 0x1.00daa65b9c286p-3);
q = fma(q, t, 0x1.067fcc49e51cfp-1);
q = fma(q, t, 0x1.17901e3ff586cp0);
gentype shifted;
gentype growth = expm1_reduced(exp_reduce(-fma(a, a, fast_div(p, fma(q, t, 1.0))), -0.0, &shifted));
gentype scale = as_gentype((as_ugentype(shifted) << (GENTYPE_MANT_DIG - 1)) + as_ugentype(1.0));
return copysign(fma(-scale, growth, 1.0 - scale), x);
