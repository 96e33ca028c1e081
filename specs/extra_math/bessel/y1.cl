if (x >= 8.0)
  return bessel_wave1(x, 0);

// Constants from y.sollya.
if (x >= 3.0) {
  // The two nearest zeros are factored out. Unlike x - 5.5, this cannot fuse
  // with a product of the caller's.
  gentype t = 0.5 * fma(x, 2.0, -11.0);
#if GENTYPE_BITS == 32
  const gentype second = 0x1.5b7fe4p2, second_tail = 0x1.d0f606p-23;
  const gentype third = 0x1.13127ap3, third_tail = 0x1.cc2d36p-22;
  gentype p = fma(-0x1.1295bcp-31, t, 0x1.1b01e8p-28);
  p = fma(p, t, 0x1.717f8ap-25);
  p = fma(p, t, -0x1.ada12ep-22);
  p = fma(p, t, -0x1.27d7aep-18);
  p = fma(p, t, 0x1.06f062p-15);
  p = fma(p, t, 0x1.13bc6cp-12);
  p = fma(p, t, -0x1.53fc6p-10);
  p = fma(p, t, -0x1.1f9beep-7);
  p = fma(p, t, 0x1.7616c2p-6);
  p = fma(p, t, 0x1.befe04p-4);
#else
  const gentype second = 0x1.5b7fe4e87b02ep2, second_tail = 0x1.dfe7bac228e8cp-52;
  const gentype third = 0x1.13127ae6169b4p3, third_tail = 0x1.479cc068d9046p-52;
  gentype p = fma(-0x1.a7f03e20c05a2p-66, t, 0x1.b5d5831e064f8p-64);
  p = fma(p, t, 0x1.a87c8cc9e9695p-62);
  p = fma(p, t, -0x1.e70698366b0a9p-61);
  p = fma(p, t, -0x1.79ba716726b64p-57);
  p = fma(p, t, 0x1.576944320f046p-55);
  p = fma(p, t, -0x1.10cd8b8fed53fp-54);
  p = fma(p, t, 0x1.223a3cf49703fp-51);
  p = fma(p, t, -0x1.063979e6a2243p-48);
  p = fma(p, t, 0x1.4eea4f15717a2p-46);
  p = fma(p, t, -0x1.ddb2889bdd3b8p-44);
  p = fma(p, t, 0x1.6c5bc0691378ap-41);
  p = fma(p, t, -0x1.835f92e6053d6p-40);
  p = fma(p, t, -0x1.855e9dfef8e7ep-38);
  p = fma(p, t, -0x1.ba627afc44bdp-32);
  p = fma(p, t, 0x1.169e8a70b0cd9p-28);
  p = fma(p, t, 0x1.67d3e44ef7c89p-25);
  p = fma(p, t, -0x1.acd6acdd59d03p-22);
  p = fma(p, t, -0x1.277aefc93a25dp-18);
  p = fma(p, t, 0x1.06eb4aa767a44p-15);
  p = fma(p, t, 0x1.13b94eb0b0df2p-12);
  p = fma(p, t, -0x1.53fc323b18303p-10);
  p = fma(p, t, -0x1.1f9bd924bcfc1p-7);
  p = fma(p, t, 0x1.7616c13ef86f9p-6);
  p = fma(p, t, 0x1.befe038407c63p-4);
#endif
  p = fma(t + (5.5 - second), p, -second_tail * p);
  return fma(t + (5.5 - third), p, -third_tail * p);
}

// Both terms vanish at the first zero, which is twice `zero`.
gentype s = x * x;
#if GENTYPE_BITS == 32
const gentype zero = 0x1.193beep0, zero_tail = -0x1.6401b8p-25, inverse = 0x1.d20f66p-1;
const gentype square = 0x1.34f49cp2, square_tail = 0x1.f8f016p-23;
gentype logarithmic = fma(-0x1.a4b89p-29, s, 0x1.c9e18ap-22);
logarithmic = fma(logarithmic, s, -0x1.218714p-15);
logarithmic = fma(logarithmic, s, 0x1.b295eep-10);
logarithmic = fma(logarithmic, s, -0x1.45f2f2p-5);
logarithmic = fma(logarithmic, s, 0x1.45f306p-2);
gentype regular = fma(-0x1.2476f6p-35, s, 0x1.91c906p-28);
regular = fma(regular, s, -0x1.4ef212p-21);
regular = fma(regular, s, 0x1.5ba04p-15);
regular = fma(regular, s, -0x1.7c2c8p-10);
regular = fma(regular, s, 0x1.069922p-6);
regular = fma(regular, s, 0x1.0e14bep-3);
#else
const gentype zero = 0x1.193bed4dff243p0, zero_tail = -0x1.bd1e50d219bfdp-56, inverse = 0x1.d20f658382cf2p-1;
const gentype square = 0x1.34f49cfc780a9p2, square_tail = -0x1.65d88128c73dfp-52;
gentype logarithmic = fma(-0x1.eb4b7bb3671b4p-61, s, 0x1.7cc6aa462fb61p-52);
logarithmic = fma(logarithmic, s, -0x1.ae7c380079e71p-44);
logarithmic = fma(logarithmic, s, 0x1.78be173009a2bp-36);
logarithmic = fma(logarithmic, s, -0x1.ee7a257d01561p-29);
logarithmic = fma(logarithmic, s, 0x1.cf9286d6c4827p-22);
logarithmic = fma(logarithmic, s, -0x1.21bb94521cbefp-15);
logarithmic = fma(logarithmic, s, 0x1.b2995e7b7a338p-10);
logarithmic = fma(logarithmic, s, -0x1.45f306dc9c85ap-5);
logarithmic = fma(logarithmic, s, 0x1.45f306dc9c883p-2);
gentype regular = fma(-0x1.47a9dc20c2be4p-68, s, 0x1.27a43f538a222p-59);
regular = fma(regular, s, -0x1.8c9d198e45795p-51);
regular = fma(regular, s, 0x1.a3aab7ae79118p-43);
regular = fma(regular, s, -0x1.549cf64539cd3p-35);
regular = fma(regular, s, 0x1.96551db583c5fp-28);
regular = fma(regular, s, -0x1.4f29406915a34p-21);
regular = fma(regular, s, 0x1.5ba2f20a54b35p-15);
regular = fma(regular, s, -0x1.7c2ca06d8e319p-10);
regular = fma(regular, s, 0x1.069922dcaf0dfp-6);
regular = fma(regular, s, 0x1.0e14beba09e96p-3);
#endif
regular = fma(fma(x, x, -square), regular, -square_tail * regular);
gentype k;
gentype m = log_reduce(x, 0.75 * zero, &k);
gentype log_ratio = fma(k - 1.0, {const.ln2}, log1p_reduced(fma(m - zero, inverse, -zero_tail * inverse)));
// Scaled, the divisor is normal.
gentype pole = accurate_div(regular, x * 0x1p64) * 0x1p64;
return x == 0.0 ? -GENTYPE_INFINITY : fma(x * log_ratio, logarithmic, pole);
