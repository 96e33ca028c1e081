// A power of two near the larger argument. Fixing the last two bits of its
// exponent keeps it and its inverse normal.
const int stored = GENTYPE_MANT_DIG - 1;
const ugentype coarse = (sugentype)(2 * GENTYPE_MAX_EXP - 4) << stored;
gentype most = fmax(fabs(x), fabs(y));
ugentype scale = (as_ugentype(most) & coarse) | (sugentype)1 << stored;
gentype inverse = as_gentype(2 * as_ugentype((gentype)1.0) - scale);

// A NaN reaches the root by way of the lesser, but not the maximum.
gentype least = fabs(fabs(x) == most ? y : x);
// A lesser that is too small to show is raised, as an underflow is slow. For a tiny most, this is negative or NaN.
gentype negligible = as_gentype(as_ugentype(most) - ((sugentype)(GENTYPE_MANT_DIG + 2) << stored));
least = negligible > least ? negligible : least;
gentype root = accurate_sqrt(sum_of_squares(most * inverse, least * inverse));
return most == GENTYPE_INFINITY ? most : root * as_gentype(scale);
