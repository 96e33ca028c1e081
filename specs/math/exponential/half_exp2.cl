// A NaN passes both comparisons. The ends give exponent fields of 0 and 255.
x = x < -127.0 ? -127.0 : x;
x = x > 128.0 ? 128.0 : x;
gentype whole = floor(x);
gentype r = x - whole;
gentype p = muladd(0x1.c1be4p-7, r, 0x1.a8f0e4p-5);
p = muladd(p, r, 0x1.ee3644p-3);
p = muladd(p, r, 0x1.62dc68p-1);
p = muladd(p, r, 1.0);
// The sum has the biased exponent in its low bits.
return p * as_gentype(as_ugentype(whole + (0x1p23f + 127)) << 23);
