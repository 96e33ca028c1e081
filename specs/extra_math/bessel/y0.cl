if (x >= 8.0)
  return bessel_wave0(x, 0);

// Constants from y.sollya.
if (x >= 3.0) {
  // The two nearest zeros are factored out. Unlike x - 5.5, this cannot fuse
  // with a product of the caller's.
  gentype t = 0.5 * fma(x, 2.0, -11.0);
#if GENTYPE_BITS == 32
  const gentype second = 0x1.fa9534p1, second_tail = 0x1.b30ad4p-24;
  const gentype third = 0x1.c581dcp2, third_tail = 0x1.39c84p-24;
  gentype p = fma(-0x1.0b1f5cp-31, t, -0x1.18224p-29);
  p = fma(p, t, 0x1.c07acep-25);
  p = fma(p, t, 0x1.754166p-22);
  p = fma(p, t, -0x1.6e2fe6p-18);
  p = fma(p, t, -0x1.8a988ep-16);
  p = fma(p, t, 0x1.5fd69cp-12);
  p = fma(p, t, 0x1.ec6162p-11);
  p = fma(p, t, -0x1.7aabb6p-7);
  p = fma(p, t, -0x1.8f8bbep-7);
  p = fma(p, t, 0x1.1c3804p-3);
#else
  const gentype second = 0x1.fa9534d98569cp1, second_tail = -0x1.f06ae7804384ep-54;
  const gentype third = 0x1.c581dc4e72103p2, third_tail = -0x1.9774a495f56cfp-54;
  gentype p = fma(0x1.2a876c1f32b31p-65, t, -0x1.8e0c5b54c8671p-63);
  p = fma(p, t, -0x1.23a6f1d6ee3d6p-62);
  p = fma(p, t, 0x1.1f5950a635595p-60);
  p = fma(p, t, 0x1.10e909b9a090fp-56);
  p = fma(p, t, -0x1.67ec479ebea7dp-54);
  p = fma(p, t, 0x1.2141105e881e1p-52);
  p = fma(p, t, -0x1.af1c3fffe743p-50);
  p = fma(p, t, 0x1.73a686766687p-47);
  p = fma(p, t, -0x1.248dbea7af921p-44);
  p = fma(p, t, 0x1.10b65d7c59cc2p-42);
  p = fma(p, t, -0x1.4111900a03e5ap-45);
  p = fma(p, t, 0x1.09ecc31b9bfbap-35);
  p = fma(p, t, -0x1.e1ccc8b02a25fp-32);
  p = fma(p, t, -0x1.6bacc01a066f3p-29);
  p = fma(p, t, 0x1.ba800dacef857p-25);
  p = fma(p, t, 0x1.79af46cea3ea3p-22);
  p = fma(p, t, -0x1.6de9d9f6dcf44p-18);
  p = fma(p, t, -0x1.8acc8eaf474f4p-16);
  p = fma(p, t, 0x1.5fd3a0a49972bp-12);
  p = fma(p, t, 0x1.ec6357fe02555p-11);
  p = fma(p, t, -0x1.7aab9a11315d5p-7);
  p = fma(p, t, -0x1.8f8bc8df612a1p-7);
  p = fma(p, t, 0x1.1c38036545cfbp-3);
#endif
  p = fma(t + (5.5 - second), p, -second_tail * p);
  return fma(t + (5.5 - third), p, -third_tail * p);
}

// Both terms vanish at the first zero. About 0, their series would cancel.
gentype s = fma(x, x, -3.5);
#if GENTYPE_BITS == 32
const gentype zero = 0x1.c982ecp-1, zero_tail = -0x1.cafa06p-27, inverse = 0x1.1e7d32p0;
const gentype square = 0x1.98d258p-1, square_tail = -0x1.b2fed6p-31;
gentype logarithmic = fma(0x1.187388p-32, s, -0x1.4034cap-25);
logarithmic = fma(logarithmic, s, 0x1.e52dc6p-19);
logarithmic = fma(logarithmic, s, -0x1.cf46a4p-13);
logarithmic = fma(logarithmic, s, 0x1.e16344p-8);
logarithmic = fma(logarithmic, s, -0x1.9561bp-4);
logarithmic = fma(logarithmic, s, 0x1.858c8p-3);
gentype regular = fma(-0x1.7bf37cp-31, s, 0x1.96751ep-24);
regular = fma(regular, s, -0x1.1c8c68p-17);
regular = fma(regular, s, 0x1.e819a4p-12);
regular = fma(regular, s, -0x1.af2808p-7);
regular = fma(regular, s, 0x1.0a437p-3);
#else
const gentype zero = 0x1.c982eb8d417eap-1, zero_tail = 0x1.ea9d270347f83p-56, inverse = 0x1.1e7d3131dd6bap0;
const gentype square = 0x1.98d257f93404ap-1, square_tail = 0x1.b7acb8a94e405p-55;
gentype logarithmic = fma(0x1.8907551a01daap-65, s, -0x1.37970110e6618p-56);
logarithmic = fma(logarithmic, s, 0x1.867d9114befd6p-48);
logarithmic = fma(logarithmic, s, -0x1.81b22720f3bdap-40);
logarithmic = fma(logarithmic, s, 0x1.22a08660c2709p-32);
logarithmic = fma(logarithmic, s, -0x1.4008ccd3a68c4p-25);
logarithmic = fma(logarithmic, s, 0x1.e5274526d5174p-19);
logarithmic = fma(logarithmic, s, -0x1.cf46ab265acf2p-13);
logarithmic = fma(logarithmic, s, 0x1.e16347def6b99p-8);
logarithmic = fma(logarithmic, s, -0x1.9561afcaabd4bp-4);
logarithmic = fma(logarithmic, s, 0x1.858c80b23fc6ep-3);
gentype regular = fma(0x1.55fbec7b3049bp-72, s, -0x1.3e7835440bc93p-63);
regular = fma(regular, s, 0x1.de4f96e6e1665p-55);
regular = fma(regular, s, -0x1.211442beae96bp-46);
regular = fma(regular, s, 0x1.11c02b57ec6b3p-38);
regular = fma(regular, s, -0x1.88569dce853a8p-31);
regular = fma(regular, s, 0x1.96332f8d3e567p-24);
regular = fma(regular, s, -0x1.1c891a354f1c2p-17);
regular = fma(regular, s, 0x1.e819b49db0096p-12);
regular = fma(regular, s, -0x1.af280b1d1dc42p-7);
regular = fma(regular, s, 0x1.0a436f9c09683p-3);
#endif
regular = fma(fma(x, x, -square), regular, -square_tail * regular);
gentype k;
gentype m = log_reduce(x, 0.75 * zero, &k);
gentype log_ratio = fma(k, {const.ln2}, log1p_reduced(fma(m - zero, inverse, -zero_tail * inverse)));
return fma(log_ratio, logarithmic, regular);
