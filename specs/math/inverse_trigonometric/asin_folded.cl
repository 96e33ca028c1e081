// acos(x) / 2 = asin(sqrt((1 - x) / 2)). Taking minima, and not selecting on x,
// keeps scalar code free of a branch that cannot be predicted.
gentype folded = muladd(x, -0.5, 0.5);
gentype root = fast_sqrt(folded);
gentype square = x * x;
gentype r = x < root ? x : root;
gentype s = square < folded ? square : folded;

// Coefficients from asin_folded.sollya. Two chains halve the latency.
gentype t = s * s;
gentype odd = muladd(t, 0x1.056d2p-5, 0x1.3ff49p-6);
odd = muladd(t, odd, 0x1.8ec31p-7);
odd = muladd(t, odd, 0x1.1c6be200e8e9cp-6);
odd = muladd(t, odd, 0x1.f1c72c395a0a6p-6);
odd = muladd(t, odd, 0x1.333333336e826p-4);
gentype even = muladd(t, -0x1.09d2ap-6, 0x1.abcf2p-8);
even = muladd(t, even, 0x1.c6fdbcb9f41c2p-7);
even = muladd(t, even, 0x1.6e89f43876b04p-6);
even = muladd(t, even, 0x1.6db6db4279209p-5);
even = muladd(t, even, 0x1.555555555539p-3);
return muladd(r * s, muladd(s, odd, even), r);
