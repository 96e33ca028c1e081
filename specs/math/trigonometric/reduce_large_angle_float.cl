// The bits of 2^-6 / (2 pi), from reduce_large_angle.sollya. Those before the
// position only add whole turns. Selects pick the next 96, as an index would
// need memory.
const uintn bits0 = 0x00a2f983u, bits1 = 0x6e4e4415u, bits2 = 0x29fc2757u;
const uintn bits3 = 0xd1f534ddu, bits4 = 0xc0db6295u, bits5 = 0x993c4390u;
const uintn bits6 = 0x41fe5163u;
uintn position = (as_uintn(x) >> 23) - 144;

intn skip_two = (position & 64) != 0;
uintn w0 = skip_two ? bits2 : bits0;
uintn w1 = skip_two ? bits3 : bits1;
uintn w2 = skip_two ? bits4 : bits2;
uintn w3 = skip_two ? bits5 : bits3;
uintn w4 = skip_two ? bits6 : bits4;

intn skip_one = (position & 32) != 0;
w0 = skip_one ? w1 : w0;
w1 = skip_one ? w2 : w1;
w2 = skip_one ? w3 : w2;
w3 = skip_one ? w4 : w3;

// A shift takes its count modulo 32.
w0 = (w0 << position) | (w1 >> 1 >> ~position);
w1 = (w1 << position) | (w2 >> 1 >> ~position);
w2 = (w2 << position) | (w3 >> 1 >> ~position);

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

// 2 pi / 2^32, in two pieces. The last term makes a NaN of infinity.
const gentype unit_high = 0x1.921fb6p-30, unit_low = -0x1.777a5cp-55;
gentype tail = muladd(lower, unit_high * 0x1p-32, zero_if_finite(x));
gentype r = muladd(upper, unit_high, muladd(upper, unit_low, tail));
return x < 0.0 ? -r : r;
