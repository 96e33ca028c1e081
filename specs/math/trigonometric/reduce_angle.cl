// Cody and Waite's method, with constants from reduce_angle.sollya. The pieces
// of pi are all positive, so that a zero keeps its sign.
#if GENTYPE_BITS == 32
const gentype limit = 0x1p17;
const gentype inverse_pi = {const.inverse_pi_float};
const gentype pi_high = 0x1.921fb4p1;
const gentype pi_middle = 0x1.4442dp-23;
const gentype pi_low = 0x1.84698ap-47;
#else
const gentype limit = 0x1p38;
static constant double pieces[] = {(double){const.inverse_pi}, (double){const.pi},
                                   (double)0x1.1a62633145c06p-53, (double)0x1.c1cd129024e09p-106};
const gentype inverse_pi = coefficient(pieces, 0);
const gentype pi_high = coefficient(pieces, 1);
const gentype pi_middle = coefficient(pieces, 2);
const gentype pi_low = coefficient(pieces, 3);
#endif
const gentype step = parts == 1 ? 1.0 : 0.5;
const gentype rounder = 1.5 / GENTYPE_EPSILON * step;

gentype rounded = phase ? muladd(x, inverse_pi, 0.5 * step) + rounder
                        : muladd(x, inverse_pi, rounder);
gentype n = phase ? (rounded - rounder) - 0.5 * step : rounded - rounder;
gentype r = subtract_steps(x, n, pi_high, pi_middle, pi_low);
*count = as_ugentype(rounded);

rgentype large = fabs(x) >= limit;
if (__builtin_expect(any_true(large), false)) {
  ugentype large_count;
  // The products of a tiny lane would underflow, which is slow on a processor.
  gentype large_r = reduce_large_angle(large ? x : limit, parts, phase, &large_count);
  r = large ? large_r : r;
  *count = large ? large_count : *count;
}
return r;
