// A power of two near the larger argument. Fixing the last two bits of its
// exponent keeps it and its inverse normal.
const int stored = GENTYPE_MANT_DIG - 1;
const ugentype coarse = (sugentype)(2 * GENTYPE_MAX_EXP - 4) << stored;
gentype most = fmax(fabs(x), fabs(y));
ugentype scale = (as_ugentype(most) & coarse) | (sugentype)1 << stored;
gentype inverse = as_gentype(2 * as_ugentype((gentype)1.0) - scale);
x *= inverse;
y *= inverse;

// An fma would make the result depend on the order of the arguments.
gentype sum = x * x + y * y;
gentype root = fast_sqrt(sum) * as_gentype(scale);
// A NaN reaches the root, but not the maximum.
rgentype exact = most == GENTYPE_INFINITY;
#if GENTYPE_BITS == 32
// A fast root may miss that of a lone square, or overflow where it should not.
exact = exact || sum == fmax(x * x, y * y);
#endif
return exact ? most : root;
