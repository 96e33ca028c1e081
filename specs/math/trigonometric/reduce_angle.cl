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
const gentype inverse_pi = {const.inverse_pi};
const gentype pi_high = {const.pi};
const gentype pi_middle = 0x1.1a62633145c06p-53;
const gentype pi_low = 0x1.c1cd129024e09p-106;
#endif
const gentype rounder = 1.5 / GENTYPE_EPSILON;
const gentype scale = (sgentype)parts;

gentype rounded = phase ? muladd(x, inverse_pi * scale, 0.5) + rounder
                        : muladd(x, inverse_pi * scale, rounder);
gentype n = phase ? (rounded - rounder) - 0.5 : rounded - rounder;
gentype r = subtract_steps(x, n, pi_high / scale, pi_middle / scale, pi_low / scale);
*count = as_ugentype(rounded);

rgentype large = fabs(x) >= limit;
if (__builtin_expect(any_true(large), false)) {
  ugentype large_count;
  gentype large_r = reduce_large_angle(x, parts, phase, &large_count);
  r = large ? large_r : r;
  *count = large ? large_count : *count;
}
return r;
