if (a == 0.0 || b == 0.0 || !(fabs(a) < GENTYPE_INFINITY) ||
    !(fabs(b) < GENTYPE_INFINITY))
  return a * b + c;
if (!(fabs(c) < GENTYPE_INFINITY))
  return c + c;
if (c == 0.0)
  return a * b;

// A word has w bits. Some targets have 64-bit integers only along with double.
#if GENTYPE_BITS == 64
typedef ulong word;
typedef ulong2 pair;
#else
typedef uint word;
typedef uint2 pair;
#endif
const int w = 8 * sizeof(word), stored = GENTYPE_MANT_DIG - 1;
const word one = 1, lead = one << (w - 2), low_half = (one << w / 2) - 1;

// Each magnitude becomes m * 2^(e - w + 1), with m from lead to twice that.
int ea, eb, ec;
word ma = (word)as_ugentype(frexp(a, &ea)) << (w - stored) >> 2 | lead;
word mb = (word)as_ugentype(frexp(b, &eb)) << (w - stored) >> 2 | lead;
word mc = (word)as_ugentype(frexp(c, &ec)) << (w - stored) >> 2 | lead;

// The product and the addend as double words in units of 2^(e - 2 w + 2).
word a0 = ma & low_half, a1 = ma >> w / 2, b0 = mb & low_half, b1 = mb >> w / 2;
word middle = a0 * b1 + a1 * b0 + (a0 * b0 >> w / 2);
pair product = (pair)(ma * mb, a1 * b1 + (middle >> w / 2));
pair addend = (pair)(mc << (w - 1), mc >> 1);
bool product_negative = (a < 0.0) != (b < 0.0), addend_negative = c < 0.0;

// Aligns the one with the lesser exponent. What it loses sticks to its last
// bit, far below the rounding point: deep cancellation needs a shift so small
// that nothing is lost.
bool product_leads = ea + eb >= ec;
int e = product_leads ? ea + eb : ec;
int shift = product_leads ? e - ec : e - ea - eb;
pair sum = product_leads ? product : addend;
pair other = product_leads ? addend : product;
bool negative = product_leads ? product_negative : addend_negative;
shift = shift < 2 * w - 1 ? shift : 2 * w - 1;
if (shift >= w)
  other = (pair)(other.hi | (other.lo != 0), 0);
shift &= w - 1;
if (shift != 0) {
  word sticky = other.lo << (w - shift) != 0;
  other.lo = other.lo >> shift | other.hi << (w - shift) | sticky;
  other.hi >>= shift;
}

if (product_negative != addend_negative)
  other = (pair)(-other.lo, ~other.hi + (other.lo == 0));
sum += other;
sum.hi += sum.lo < other.lo;
if (sum.hi >> (w - 1) != 0) {
  sum = (pair)(-sum.lo, ~sum.hi + (sum.lo == 0));
  negative = !negative;
}
if ((sum.lo | sum.hi) == 0)
  return 0.0;

// Normalises to m * 2^(e - w + 2), with m as above and a sticky last bit.
if (sum.hi == 0) {
  sum = (pair)(sum.lo << (w - 1), sum.lo >> 1);
  e -= w - 1;
}
shift = __builtin_clzg(sum.hi, w) - 1;
word m = sum.hi << shift | sum.lo >> 1 >> (w - 1 - shift);
m |= sum.lo << shift != 0;
e -= shift;

// Rounds to nearest even. The leading bit, and any carry, adds to the exponent.
int biased = e + GENTYPE_MAX_EXP - 2;
int dropped = w - 2 - stored - (biased < 0 ? biased : 0);
word bits = 0;
if (dropped < w)
  bits = (m + (one << (dropped - 1)) - 1 + (m >> dropped & 1)) >> dropped;
bits += (word)(biased < 0 ? 0 : biased) << stored;
gentype magnitude = e < GENTYPE_MAX_EXP ? as_gentype((ugentype)bits) : GENTYPE_INFINITY;
return negative ? -magnitude : magnitude;
