// Beyond these the result is -1 or overflows.
const gentype least = -40.0, most = GENTYPE_BITS == 32 ? 89.0 : 710.0;
gentype clamped = capped(-capped(-x, -least), most);

// Constants from expm1_nvptx.sollya. With e^r from 3/4 to 3/2, the result never has a finer last bit than its terms.
gentype shifted = ln2_multiple(clamped - 0x1.e2707p-5), low;
gentype high = ln2_remainder(clamped, shifted, &low);
gentype r = high + low;
#if GENTYPE_BITS == 32
gentype p = fma(0x1.7db0b2p-10, r, 0x1.11ce52p-7);
p = fma(p, r, 0x1.5549a8p-5);
p = fma(p, r, 0x1.555508p-3);
p = fma(p, r, 0x1.000002p-1);
#else
gentype p = exp_curve(r);
#endif
gentype growth = high + fma(r * p, r, low);

// 2^n itself may overflow, so this computes half of the result.
gentype scale = shifted_power(shifted, 0.5);
return fabs(x) >= GENTYPE_EPSILON / 4 ? 2.0 * fma(growth, scale, scale - 0.5) : x;
