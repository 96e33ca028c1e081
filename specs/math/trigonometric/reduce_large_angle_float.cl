// The bits of 1 / (2 pi) before these only add whole turns.
uintn w1, w2;
uintn w0 = turn_bits((as_uintn(x) >> 23) - 144, &w1, &w2);

// The size of the angle, in units of 2^-64 turns.
uintn significand = (as_uintn(x) & 0x7fffff) | 0x800000;
uintn low;
uintn high = upper_product(significand, w1, w2, &low) + significand * w0;

const uint half_step = 0x80000000u >> parts;
high += phase ? half_step : 0;
uintn steps = (high + half_step) >> (32 - parts);
*count = x < 0.0 ? phase - steps : steps;
gentype upper = convert_gentype(as_intn(high << parts) >> parts);
gentype lower = convert_gentype(low);

// 2 pi / 2^32 in two pieces, from reduce_large_angle.sollya. The last term
// makes a NaN of infinity.
const gentype unit_high = 0x1.921fb6p-30, unit_low = -0x1.777a5cp-55;
gentype tail = muladd(lower, unit_high * 0x1p-32, zero_if_finite(x));
gentype r = muladd(upper, unit_high, muladd(upper, unit_low, tail));
return x < 0.0 ? -r : r;
