// Formats and their encodings. Inline, as every lane of every sample needs them.
#ifndef CLCGEN_ENCODING_H
#define CLCGEN_ENCODING_H

#include "reference.h"

static inline int digits_of(Format format) {
  return format.bits == 16 ? 11 : format.bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

static inline int max_exponent_of(Format format) {
  return format.bits == 16 ? 16 : format.bits == 32 ? FLT_MAX_EXP : DBL_MAX_EXP;
}

static inline uint64_t mask_of(Format format) { return UINT64_MAX >> (64 - format.bits); }

static inline uint64_t sign_of(Format format) { return (uint64_t)1 << (format.bits - 1); }

// The place of a value among those of its format, in order. Minus zero is -1.
static inline int64_t rank_of(uint64_t bits, Format format) {
  if (format.kind == UNSIGNED)
    return (int64_t)(bits - sign_of(format));
  if (!(bits & sign_of(format)))
    return (int64_t)bits;
  return format.kind == FLOATING ? ~(int64_t)(bits ^ sign_of(format)) : (int64_t)(bits | ~mask_of(format));
}

static inline uint64_t at_rank(int64_t rank, Format format) {
  if (format.kind == UNSIGNED)
    return ((uint64_t)rank + sign_of(format)) & mask_of(format);
  return format.kind == FLOATING && rank < 0 ? (uint64_t)~rank | sign_of(format) : (uint64_t)rank & mask_of(format);
}

typedef union {
  uint64_t bits;
  half h;
  float f;
  double d;
} Encoding;

static inline double decode(uint64_t bits, int size) {
  Encoding value = {bits};
  return size == 16 ? (double)(float)value.h : size == 32 ? value.f : value.d;
}

static inline uint64_t encode(double value, int size) {
  Encoding encoding = {0};
  if (size == 16)
    encoding.h = (half)value;
  else if (size == 32)
    encoding.f = (float)value;
  else
    encoding.d = value;
  return encoding.bits;
}

static inline __int128 decode_integer(uint64_t bits, Format format) {
  bool negative = format.kind == SIGNED && (bits >> (format.bits - 1) & 1);
  return (__int128)bits - (negative ? (__int128)1 << format.bits : 0);
}

#endif
