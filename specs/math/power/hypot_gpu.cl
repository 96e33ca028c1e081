// A NaN reaches the root as one of these two. A maximum of doubles is slow on nvptx.
#if GENTYPE_BITS == 32
gentype most = fmax(fabs(x), fabs(y)), least = fabs(x) == most ? y : x;
#else
gentype most = fabs(x) > fabs(y) ? x : y, least = fabs(x) > fabs(y) ? y : x;
#endif

// A power of two near the larger. Fixing the last two bits of its exponent keeps it and its inverse normal.
const uint unit = 1 << (GENTYPE_MANT_DIG + 31 - GENTYPE_BITS);
uintn scale = (top_word(most) & (2 * GENTYPE_MAX_EXP - 4) * unit) | unit;
gentype shrink = with_top_word((gentype)0.0, 2 * top_word((gentype)1.0) - scale);
most = fabs(most) * shrink;
least *= shrink;

// The addend keeps the estimate finite at zero, and underflows when it is scaled back.
gentype square = fma(least, least, GENTYPE_BITS == 32 ? 0x1p-100 : 0x1p-120 * 0x1p-120);
gentype sum = fma(most, most, square);
gentype inverse = rsqrt_estimate(sum);
gentype root = positive_product(sum, inverse), half_inverse = 0.5 * inverse;
#if GENTYPE_BITS == 64
gentype error = fma(-half_inverse, root, 0.5);
root = fma(root, error, root);
half_inverse = fma(half_inverse, error, half_inverse);
#endif

// The difference is exact, so this step errs by less than half an ulp, and a length that the type holds is exact.
root = fma(fma(most - root, most + root, square), half_inverse, root);
root *= with_top_word((gentype)0.0, scale);
rgentype is_infinite = most == GENTYPE_INFINITY;
#if GENTYPE_BITS == 64
// Beside a NaN, an infinity may count as the lesser.
is_infinite = is_infinite || square == GENTYPE_INFINITY;
#endif
return is_infinite ? GENTYPE_INFINITY : root;
