// Properties that hold between answers: symmetry, order, bounds and agreement.
#include "device.h"

bool is_relation(const Row *row) {
  return row->property.kind != LIMIT && row->property.kind != EXACT && row->property.kind != LOOSE;
}

static bool is_order(const Property *property) { return property->kind == INCREASING || property->kind == DECREASING; }

static bool is_inside(const Property *property, double value) {
  return property->low <= value && value <= property->high;
}

static bool is_same(uint64_t a, uint64_t b, Format format) {
  return a == b || (format.kind == FLOATING && isnan(decode(a, format.bits)) && isnan(decode(b, format.bits)));
}

// Whether `a` and `b`, in one output slot, are as the property says. For an
// order, `b` answers the greater input.
__attribute__((always_inline)) static inline bool holds(const Property *property, uint64_t a, uint64_t b,
                                                        Format format) {
  if (property->kind == EVEN || property->kind == AGREES)
    return is_same(a, b, format);
  if (property->kind == ODD)
    return is_same(a ^ sign_of(format), b, format);
  double first = decode(a, format.bits), second = decode(b, format.bits);
  if (property->kind == WITHIN) {
    // The bounds as the type has them, so that pi admits its nearest float.
    return !(first < decode(encode(property->low, format.bits), format.bits) ||
             first > decode(encode(property->high, format.bits), format.bits));
  }
  return property->kind == INCREASING ? !(first > second) : !(first < second);
}

static void print_answer(const Row *row, const Sample *sample, int s) {
  print_inputs(row, sample);
  printf(" gives %s = ", row->slots[s].name);
  print_lanes(sample->bits[s], row->slots[s].format, row->slots[s].lanes);
}

// A property is claimed with subnormals kept.
static bool meets_flushing(const Row *row, const Sample *sample) {
  FOR_EACH_INPUT(row, s, lane) {
    Format format = row->slots[s].format;
    if (format.kind == FLOATING && format.bits == 32 && may_flush((const char *)&sample->bits[s][lane], 1))
      return true;
  }
  return false;
}

static void compare(const Row *row, const Overload *overload, const Sample *a, const Sample *b) {
  const Property *property = &row->property;
  for (int s = 0; s < (property->kind == AGREES ? row->slot_count : 1); ++s) {
    const Slot *slot = &row->slots[s];
    for (int lane = 0; !slot->is_input && lane < slot->lanes; ++lane) {
      if (holds(property, a->bits[s][lane], b->bits[s][lane], slot->format) || !is_defined(row, a) ||
          !is_defined(row, b) || meets_flushing(row, a) || meets_flushing(row, b))
        continue;
      begin_failure(overload->name);
      printf("%s: ", property->place);
      print_answer(row, a, s);
      if (property->kind == AGREES) {
        printf(", but the other way gives ");
        print_lanes(b->bits[s], slot->format, slot->lanes);
      } else if (property->kind != WITHIN) {
        printf(", but ");
        print_answer(row, b, s);
      }
      end_failure();
    }
  }
}

// Moves `a` into the interval if need be, and gives an input above it.
static uint64_t step_up(const Property *property, Format format, uint64_t *a, bool to_neighbour) {
  int64_t low = rank_of(encode(property->low, format.bits), format);
  int64_t high = rank_of(encode(property->high, format.bits), format);
  low += decode(at_rank(low, format), format.bits) < property->low;
  high -= decode(at_rank(high, format), format.bits) > property->high;
  int64_t rank = rank_of(*a, format);
  if (rank < low || rank > high)
    rank = random_int(low, high < low ? low : high);
  *a = at_rank(rank, format);
  __int128 above = (__int128)rank + (to_neighbour ? 1 : random_int(1, 1L << random_int(1, digits_of(format))));
  return at_rank(above < high ? (int64_t)above : high < rank ? rank : high, format);
}

void sample_relation(const Row *row, const Sample *block) {
  static Sample firsts[BLOCK], seconds[BLOCK];
  const Property *property = &row->property;
  const Slot *slot = &row->slots[property->slot];
  // While all inputs are being given, each is held against its neighbour.
  bool takes_all = tally.samples < count_all_inputs(row);
  for (int i = 0; i < BLOCK; ++i) {
    firsts[i] = seconds[i] = block[i];
    uint64_t *a = firsts[i].bits[property->slot], *b = seconds[i].bits[property->slot];
    if (slot->is_uniform && i > 0) {
      *a = firsts[0].bits[property->slot][0];
      *b = seconds[0].bits[property->slot][0];
    } else if (is_order(property)) {
      *b = step_up(property, slot->format, a, takes_all || random_int(0, 3) > 0);
    } else if (property->kind == ODD || property->kind == EVEN) {
      *b ^= sign_of(slot->format);
    }
  }
  for (const Overload *overload = row->overloads; overload < row->overloads + row->overload_count; ++overload) {
    Overload other = *overload;
    other.call = other.twin ? other.twin : other.call;
    call_block(row, overload, firsts, false);
    call_block(row, &other, seconds, false);
    for (int i = 0; i < BLOCK; ++i) {
      if (slot->is_input && !(is_in_domain(slot, firsts[i].bits[property->slot][0]) &&
                              is_in_domain(slot, seconds[i].bits[property->slot][0])))
        continue;
      compare(row, overload, &firsts[i], &seconds[i]);
      ++tally.judged;
    }
  }
}

// The input that each float is held against.
static uint32_t partner(const Property *property, uint32_t bits) {
  const Format format = {FLOATING, 32};
  if (is_order(property))
    return at_rank(rank_of(bits, format) + 1, format);
  return property->kind == ODD || property->kind == EVEN ? bits ^ sign_of(format) : bits;
}

static bool applies(const Row *row, const Run *firsts, const Run *seconds, int i) {
  const Property *property = &row->property;
  return is_in_domain(&row->slots[1], firsts->bits[i]) && is_in_domain(&row->slots[1], seconds->bits[i]) &&
         (!is_order(property) || (is_inside(property, firsts->values[i]) && is_inside(property, seconds->values[i])));
}

void run_relation_on_floats(const Row *row, uint64_t first, uint64_t end) {
  const Property *property = &row->property;
  const Overload *overload = quickest_overload(row);
  if (overload == NULL)
    return;
  Overload other = *overload;
  other.call = other.twin ? other.twin : other.call;
  static Run firsts[MAX_SLOTS], seconds[MAX_SLOTS];
  static Sample a, b;
  tally.samples = (long)(end - first);
  tally.is_exhaustive = true;
  // Each negative float is the partner of a positive one.
  if ((property->kind == ODD || property->kind == EVEN) && end > 1ul << 31)
    end = 1ul << 31;
  for (uint64_t start = first; start < end; start += RUN) {
    if (start % (1 << 16) == 0)
      restart_watchdog();
    for (int i = 0; i < RUN; ++i) {
      firsts[1].bits[i] = start + i;
      seconds[1].bits[i] = partner(property, start + i);
    }
    float one_end = firsts[1].values[0], other_end = firsts[1].values[RUN - 1];
    if (is_order(property) &&
        !(fmax(one_end, other_end) >= property->low && fmin(one_end, other_end) <= property->high))
      continue;
    a.bits[1][0] = start;
    watch_call(overload, &a);
    call_run(row, overload, firsts);
    if (property->kind != WITHIN)
      call_run(row, &other, seconds);
    watch_call(NULL, NULL);
    for (int s = 0; s < (property->kind == AGREES ? row->slot_count : 1); ++s) {
      for (int i = 0; s != 1 && i < RUN; ++i) {
        if (holds(property, firsts[s].bits[i], seconds[s].bits[i], (Format){row->slots[s].format.kind, 32}) ||
            !applies(row, &firsts[1], &seconds[1], i))
          continue;
        for (int each = 0; each < row->slot_count; ++each) {
          a.bits[each][0] = firsts[each].bits[i];
          b.bits[each][0] = seconds[each].bits[i];
        }
        compare(row, overload, &a, &b);
      }
    }
  }
}
