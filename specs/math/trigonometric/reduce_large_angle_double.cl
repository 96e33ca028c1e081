// The angle in steps is the sum of four products. No double is within 2^-62
// of a whole step, so the sum is kept to 2^-120.
gentype factor;
gentype segment0 = two_over_pi_segment(x, 0, &factor);
gentype segment1 = two_over_pi_segment(x, 1, &factor);
gentype segment2 = two_over_pi_segment(x, 2, &factor);
gentype segment3 = two_over_pi_segment(x, 3, &factor);
factor *= 0.5 * (sgentype)parts;

gentype low0, low1, low2;
gentype high0 = two_product(factor, segment0, &low0);
gentype high1 = two_product(factor, segment1, &low1);
gentype high2 = two_product(factor, segment2, &low2);

// The fast sum is also exact where its first term is a multiple of the last
// bit of its second, as in each of these.
gentype first_error, second_error;
gentype whole = muladd(rint(0.25 * high0), -4.0, high0);
gentype first = fast_two_sum(low0, high1, &first_error);
gentype second = fast_two_sum(low1, high2, &second_error);

const gentype rounder = 1.5 / GENTYPE_EPSILON;
gentype rounded = (phase ? whole + first + 0.5 : whole + first) + rounder;
gentype n = phase ? (rounded - rounder) - 0.5 : rounded - rounder;
*count = as_ugentype(rounded);

// Where terms cancel, their sum is exact, so the errors stay small beside it.
gentype lost0, lost1, lost2;
gentype rest = fast_two_sum(whole - n, first, &lost0);
rest = fast_two_sum(rest, first_error, &lost1);
rest = fast_two_sum(rest, second, &lost2);
gentype tail = (second_error + muladd(factor, segment3, low2)) + lost0 + lost1 + lost2;

// From reduce_large_angle.sollya.
const gentype step_high = {const.pi} / (sgentype)parts;
const gentype step_low = 0x1.1a62633145c07p-53 / (sgentype)parts;
return muladd(rest, step_high, muladd(tail, step_high, rest * step_low));
