if (a == 0.0 || b == 0.0 || !(fabs(a) < GENTYPE_INFINITY) ||
    !(fabs(b) < GENTYPE_INFINITY))
  return a * b + c;
if (!(fabs(c) < GENTYPE_INFINITY))
  return c + c;
if (c == 0.0)
  return a * b;

// Each magnitude becomes m * 2^(e - 63), with m in [2^62, 2^63).
const int stored = GENTYPE_MANT_DIG - 1;
int ea, eb, ec;
ulong ma = (ulong)as_ugentype(frexp(a, &ea)) << (64 - stored) >> 2 | 1UL << 62;
ulong mb = (ulong)as_ugentype(frexp(b, &eb)) << (64 - stored) >> 2 | 1UL << 62;
ulong mc = (ulong)as_ugentype(frexp(c, &ec)) << (64 - stored) >> 2 | 1UL << 62;

// The product and the addend as 128-bit integers in units of 2^(e - 126).
ulong a0 = (uint)ma, a1 = ma >> 32, b0 = (uint)mb, b1 = mb >> 32;
ulong middle = a0 * b1 + a1 * b0 + (a0 * b0 >> 32);
ulong2 product = (ulong2)(ma * mb, a1 * b1 + (middle >> 32));
ulong2 addend = (ulong2)(mc << 63, mc >> 1);
bool product_negative = (a < 0.0) != (b < 0.0), addend_negative = c < 0.0;

// Aligns the one with the lesser exponent. What it loses sticks to its last
// bit, far below the rounding point: deep cancellation needs a shift so small
// that nothing is lost.
bool product_leads = ea + eb >= ec;
int e = product_leads ? ea + eb : ec;
int shift = product_leads ? e - ec : e - ea - eb;
ulong2 sum = product_leads ? product : addend;
ulong2 other = product_leads ? addend : product;
bool negative = product_leads ? product_negative : addend_negative;
shift = shift < 127 ? shift : 127;
if (shift >= 64)
  other = (ulong2)(other.hi | (other.lo != 0), 0);
shift &= 63;
if (shift != 0) {
  ulong sticky = other.lo << (64 - shift) != 0;
  other.lo = other.lo >> shift | other.hi << (64 - shift) | sticky;
  other.hi >>= shift;
}

if (product_negative != addend_negative)
  other = (ulong2)(-other.lo, ~other.hi + (other.lo == 0));
sum += other;
sum.hi += sum.lo < other.lo;
if (as_long(sum.hi) < 0) {
  sum = (ulong2)(-sum.lo, ~sum.hi + (sum.lo == 0));
  negative = !negative;
}
if ((sum.lo | sum.hi) == 0)
  return 0.0;

// Normalises to m * 2^(e - 62), with m in [2^62, 2^63) and a sticky last bit.
if (sum.hi == 0) {
  sum = (ulong2)(sum.lo << 63, sum.lo >> 1);
  e -= 63;
}
shift = sum.hi == 0 ? 63 : __builtin_clzl(sum.hi) - 1;
ulong m = sum.hi << shift | sum.lo >> 1 >> (63 - shift);
m |= sum.lo << shift != 0;
e -= shift;

// Rounds to nearest even. The leading bit, and any carry, adds to the exponent.
int biased = e + GENTYPE_MAX_EXP - 2;
int dropped = 62 - stored - (biased < 0 ? biased : 0);
ulong bits = 0;
if (dropped < 64)
  bits = (m + (1UL << (dropped - 1)) - 1 + (m >> dropped & 1)) >> dropped;
bits += (ulong)(biased < 0 ? 0 : biased) << stored;
gentype magnitude = e < GENTYPE_MAX_EXP ? as_gentype((ugentype)bits) : GENTYPE_INFINITY;
return negative ? -magnitude : magnitude;
