// The bits of a number are close to its logarithm, so a third of them, negated,
// is within 4% of its inverse cube root. The shift makes subnormals fit that.
const int half_bits = GENTYPE_BITS / 2;
const ugentype third = ((sugentype)1 << half_bits) / 3;
#if GENTYPE_BITS == 32
const int shift = 24;
const ugentype origin = 0x58a20000;
#else
const int shift = 54;
const ugentype origin = 0x565f000000000000;
#endif
gentype size = fabs(x);
ugentype logarithm = size < GENTYPE_MIN
                         ? as_ugentype(size * (sgentype)(1L << shift))
                         : as_ugentype(size) + ((sugentype)shift << (GENTYPE_MANT_DIG - 1));
gentype inverse = as_gentype(origin - (logarithm >> half_bits) * third);

// Coefficients from cbrt.sollya. Both polynomials have an even degree, which
// carries an infinity through.
#if GENTYPE_BITS == 64
gentype z = size * inverse * (inverse * inverse);
gentype step = muladd(z, 0x1.205dp-3, -0x1.79c36p-1);
step = muladd(z, step, 0x1.9744ep0);
step = muladd(z, step, -0x1.dd683p0);
inverse *= muladd(z, step, 0x1.def96p0);
#endif

// With half its bits, the inverse has an exact square, and exact cubes come out
// exact. The root is then off by a factor of (1 - error)^(2/3).
inverse = high_half(inverse);
gentype root = x * (inverse * inverse);
gentype error = one_minus_product(fabs(root), inverse);
#if GENTYPE_BITS == 32
gentype p = muladd(error, 0x1.9630fp-2, 0x1.b76b1cp-2);
p = muladd(error, p, 0x1.cf9b1cp-2);
p = muladd(error, p, 0x1.f9a636p-2);
p = muladd(error, p, 0x1.1c71c2p-1);
p = muladd(error, p, 0x1.555556p-1);
#else
gentype p = muladd(error, 0x1.1c71cp-1, 0x1.5555555555555p-1);
#endif
return muladd(root, error * p, root);
