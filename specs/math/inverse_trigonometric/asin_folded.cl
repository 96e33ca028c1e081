// acos(x) / 2 = asin(sqrt((1 - x) / 2)). Taking minima, and not selecting on x,
// keeps scalar code free of a branch that cannot be predicted.
gentype folded = muladd(x, -0.5, 0.5);
gentype root = fast_sqrt(folded);
gentype square = quiet_square(x);
gentype r = x < root ? x : root;
gentype s = square < folded ? square : folded;

// Coefficients from asin_folded.sollya.
static constant double terms[] = {
    0x1.056d2p-5, -0x1.09d2ap-6, 0x1.3ff49p-6,
    0x1.abcf2p-8, 0x1.8ec31p-7, 0x1.c6fdbcb9f41c2p-7,
    0x1.1c6be200e8e9cp-6, 0x1.6e89f43876b04p-6, 0x1.f1c72c395a0a6p-6,
    0x1.6db6db4279209p-5, 0x1.333333336e826p-4, 0x1.555555555539p-3};
return muladd(quiet_cube(r, s), paired_polynomial(s, terms, 12), r);
