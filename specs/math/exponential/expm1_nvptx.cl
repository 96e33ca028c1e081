// Beyond these the result is -1 or overflows.
const gentype least = -40.0, most = GENTYPE_BITS == 32 ? 89.0 : 710.0;
gentype clamped = fmin(fmax(x, least), most);

// The multiple of log(2) is chosen low, so that 2 e^r - 1 is at least 1/2 and cancels less.
const gentype shift = 1.5 / GENTYPE_EPSILON;
gentype shifted = fma(clamped, {const.log2_e}, -0x1.7p-4) + shift;
gentype n = shifted - shift;
gentype high = fma(n, -{const.ln2}, clamped);
// Coefficients from expm1_nvptx.sollya.
#if GENTYPE_BITS == 32
gentype low = n * -({const.ln2_float_tail});
gentype r = high + low;
gentype p = fma(0x1.7e69ecp-10, r, 0x1.11c9bap-7);
p = fma(p, r, 0x1.55494ep-5);
p = fma(p, r, 0x1.55550ap-3);
p = fma(p, r, 0x1.000002p-1);
#else
gentype low = n * -{const.ln2_tail};
gentype r = high + low;
gentype p = fma(0x1.c6c91p-26, r, 0x1.2826dp-22);
p = fma(p, r, 0x1.71d4e8f5c37c2p-19);
p = fma(p, r, 0x1.a01a01965ac01p-16);
p = fma(p, r, 0x1.a01a04134602fp-13);
p = fma(p, r, 0x1.6c16c169467d8p-10);
p = fma(p, r, 0x1.11111110d23b6p-7);
p = fma(p, r, 0x1.5555555555defp-5);
p = fma(p, r, 0x1.55555555555c5p-3);
p = fma(p, r, 0x1.fffffffffffffp-2);
#endif
gentype growth = high + fma(r * r, p, low);

// 2^n itself may overflow, so this computes half of the result.
gentype scale = as_gentype((as_ugentype(shifted) << (GENTYPE_MANT_DIG - 1)) + as_ugentype(0.5));
return fabs(x) >= GENTYPE_EPSILON / 4 ? 2.0 * fma(growth, scale, scale - 0.5) : x;
