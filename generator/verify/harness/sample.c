// Chooses the inputs: every one if they are few, then edges, then a mixture.
#include "harness.h"

enum { MAX_EDGES = 128, MAX_EXHAUSTIVE_BITS = 16, MAX_EDGE_COMBINATIONS = 8192 };

typedef enum { ANY_BITS, EDGE, TINY, ORDINARY, ROUND, IN_RANGE, STRATEGY_COUNT } Strategy;

typedef struct {
  int count;
  uint64_t bits[MAX_EDGES];
} Edges;

static uint64_t random_state;

void seed_random(uint64_t seed) { random_state = seed; }

// SplitMix64, by Steele, Lea and Flood.
uint64_t random_bits(void) {
  uint64_t mixed = random_state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

long random_int(long low, long high) {
  unsigned __int128 count = (__int128)high - low + 1;
  return (long)(low + (__int128)(count * random_bits() >> 64));
}

double random_unit(void) { return (double)(random_bits() >> 11) * 0x1p-53; }

static void add_neighbours(Edges *edges, Format format, uint64_t bits, int reach) {
  uint64_t sign = (uint64_t)1 << (format.bits - 1);
  for (int step = -reach; step <= reach; ++step) {
    uint64_t near = (bits + step) & mask_of(format);
    edges->bits[edges->count++] = near;
    edges->bits[edges->count++] = format.kind == FLOATING ? near ^ sign : -near & mask_of(format);
  }
}

// Runs once for a format, so it stays out of the path of every sample.
__attribute__((cold)) static void find_edges(Edges *edges, Format format) {
  if (format.kind != FLOATING) {
    add_neighbours(edges, format, 2, 2);
    const int powers[] = {7, 8, 15, 16, 24, 31, 32, 53, 63};
    for (size_t i = 0; i < sizeof powers / sizeof *powers && powers[i] < format.bits; ++i)
      add_neighbours(edges, format, (uint64_t)1 << powers[i], 1);
    return;
  }
  double least_normal = ldexp(1.0, 2 - max_exponent_of(format));
  double least_without_fraction = ldexp(1.0, digits_of(format) - 1);
  const double with_neighbours[] = {least_normal, 0.5, 1, 2, least_without_fraction, 2 * least_without_fraction,
                                    INFINITY};
  const double alone[] = {0.25, 0.75, 1.5, 2.5, 3, 4, 10, 100, least_normal / 2, NAN};
  add_neighbours(edges, format, 1, 1);
  for (size_t i = 0; i < sizeof with_neighbours / sizeof *with_neighbours; ++i)
    add_neighbours(edges, format, encode(with_neighbours[i], format.bits), 1);
  for (size_t i = 0; i < sizeof alone / sizeof *alone; ++i)
    add_neighbours(edges, format, encode(alone[i], format.bits), 0);
}

static const Edges *edges_of(Format format) {
  static Edges known[2][4];
  Edges *edges = &known[format.kind == FLOATING][__builtin_ctz(format.bits) - 3];
  if (edges->count == 0)
    find_edges(edges, format);
  return edges;
}

static long double value_of(Format format, uint64_t bits) {
  return format.kind == FLOATING ? decode(bits, format.bits) : (long double)decode_integer(bits, format);
}

bool is_in_domain(const Slot *slot, uint64_t bits) {
  for (int i = 0; i < slot->interval_count; ++i) {
    const Interval *interval = &slot->intervals[i];
    if (interval->is_domain) {
      long double value = value_of(slot->format, bits);
      return interval->low <= value && value <= interval->high;
    }
  }
  return true;
}

static uint64_t from_interval(Format format, const Interval *interval) {
  bool is_floating = format.kind == FLOATING;
  uint64_t greatest = is_floating ? encode(INFINITY, format.bits) - 1 : mask_of(format) >> (format.kind == SIGNED);
  long double most = value_of(format, greatest);
  long double least = is_floating ? -most : format.kind == SIGNED ? -most - 1 : 0;
  long double low = fmin(fmax(interval->low, least), most), high = fmin(fmax(interval->high, least), most);
  long double unit = (long double)random_bits() * 0x1p-64L;
  if (!is_floating)
    return (uint64_t)(__int128)fmin(floor(ceil(low) + unit * (floor(high) - ceil(low) + 1)), high) & mask_of(format);
  // Evenly by value, or by magnitude, which a wide interval needs.
  long double value = low + unit * (high - low);
  if (random_int(0, 2) == 0) {
    long double smaller = ldexp(value, -(int)random_int(0, random_int(0, 1) ? 12 : max_exponent_of(format)));
    value = low <= smaller && smaller <= high ? smaller : value;
  }
  return encode((double)value, format.bits);
}

static uint64_t draw(const Slot *slot, Strategy strategy, uint64_t range) {
  Format format = slot->format;
  uint64_t sign = (random_bits() & 1) << (format.bits - 1);
  if (strategy == EDGE)
    return edges_of(format)->bits[random_int(0, edges_of(format)->count - 1)];
  if (strategy == IN_RANGE && slot->interval_count > 0)
    return from_interval(format, &slot->intervals[range % slot->interval_count]);
  if (strategy == ANY_BITS)
    return random_bits() & mask_of(format);
  if (format.kind != FLOATING) {
    uint64_t size = strategy == TINY    ? random_int(0, 70)
                    : strategy == ROUND ? ((uint64_t)1 << random_int(0, format.bits - 1)) + random_int(-2, 2)
                                        : random_bits() >> random_int(64 - format.bits, 63);
    return (sign ? -size : size) & mask_of(format);
  }
  if (strategy == TINY)
    return sign | random_bits() >> random_int(63 - digits_of(format), random_int(0, 1) ? 63 : 65 - digits_of(format));
  if (strategy == ROUND)
    return sign | encode(ldexp((double)random_int(0, 64), (int)random_int(-3, 3)), format.bits);
  return sign | encode(ldexp(1 + random_unit(), (int)random_int(-8, 7)), format.bits);
}

static Strategy random_strategy(void) {
  long pick = random_int(0, STRATEGY_COUNT + 2);
  return pick < STRATEGY_COUNT ? (Strategy)pick : pick == STRATEGY_COUNT ? ANY_BITS : IN_RANGE;
}

static void make_hard(const Row *row, Sample *sample) {
  load_inputs(row, sample);
  row->hard[random_int(0, row->hard_count - 1)](exact, &judge);
  bool nudge = row->property.kind != EXACT && random_int(0, 1);
  FOR_EACH_INPUT(row, s, lane) {
    Format format = row->slots[s].format;
    uint64_t bits =
        format.kind == FLOATING ? bits_of(exact[s].real[lane], format.bits) : (uint64_t)exact[s].integer[lane];
    sample->bits[s][lane] = (bits + (nudge && random_int(0, 1) ? random_int(-3, 3) : 0)) & mask_of(format);
  }
  // A snippet may have lowered a precision.
  start_judging(row);
}

// Lanes that share a scalar share all their inputs, or the snippet's would not last.
static void make_exact(const Row *row, Sample *sample, const Sample *first) {
  bool has_uniform = false;
  FOR_EACH_INPUT(row, s, lane) has_uniform |= row->slots[s].is_uniform;
  if (has_uniform && sample != first)
    *sample = *first;
  else
    make_hard(row, sample);
}

long count_all_inputs(const Row *row) {
  int bits = 0;
  FOR_EACH_INPUT(row, s, lane) bits += row->slots[s].is_uniform ? 64 : row->slots[s].format.bits;
  return bits <= MAX_EXHAUSTIVE_BITS && row->property.kind != EXACT ? 1L << bits : 0;
}

static long count_edge_combinations(const Row *row) {
  long count = 1;
  FOR_EACH_INPUT(row, s, lane) {
    count *= edges_of(row->slots[s].format)->count;
    if (count > MAX_EDGE_COMBINATIONS)
      return MAX_EDGE_COMBINATIONS + 1;
  }
  return count;
}

// Fills in sample `index` of `count` if it is one of those that are enumerated.
static bool enumerate(const Row *row, long all, long combinations, long index, long count, Sample *sample) {
  if (index < all) {
    // An odd multiplier permutes, and gives neighbouring lanes unlike values.
    uint64_t rest = (uint64_t)index * 0x9e37;
    FOR_EACH_INPUT(row, s, lane) {
      sample->bits[s][lane] = rest & mask_of(row->slots[s].format);
      rest >>= row->slots[s].format.bits;
    }
    return true;
  }
  // Edges must leave a short run room for other inputs.
  bool is_drawn = combinations > MAX_EDGE_COMBINATIONS || combinations > count - count / 16;
  long rest = index - all;
  if (rest >= combinations || (is_drawn && rest >= count / 2))
    return false;
  FOR_EACH_INPUT(row, s, lane) {
    const Edges *edges = edges_of(row->slots[s].format);
    sample->bits[s][lane] = is_drawn ? draw(&row->slots[s], EDGE, 0) : edges->bits[rest % edges->count];
    rest /= edges->count;
  }
  return true;
}

void fill_block(const Row *row, long first, long count, Sample *block) {
  // A mixed block sets one lane's rare path beside another's common one. Only
  // an even block lets a whole vector stay on the common path.
  bool is_mixed = random_int(0, 1), is_hard = random_int(0, 3) == 0;
  Strategy strategies[MAX_SLOTS];
  uint64_t ranges[MAX_SLOTS];
  for (int s = 0; s < MAX_SLOTS; ++s) {
    strategies[s] = s > 0 && random_int(0, 1) ? strategies[s - 1] : random_strategy();
    ranges[s] = random_bits();
  }
  long all = count_all_inputs(row), combinations = count_edge_combinations(row);
  for (int i = 0; i < BLOCK; ++i) {
    Sample *sample = &block[i];
    if (!enumerate(row, all, combinations, first + i, count, sample)) {
      FOR_EACH_INPUT(row, s, lane) {
        const Slot *slot = &row->slots[s];
        sample->bits[s][lane] =
            is_mixed ? draw(slot, random_strategy(), random_bits()) : draw(slot, strategies[s], ranges[s]);
      }
      if (row->hard_count > 0 && row->property.kind != EXACT && (is_mixed ? random_int(0, 3) == 0 : is_hard))
        make_hard(row, sample);
    }
  }
  constrain_block(row, block);
}

void constrain_block(const Row *row, Sample *block) {
  for (Sample *sample = block; sample < block + BLOCK; ++sample) {
    FOR_EACH_INPUT(row, s, lane) {
      const Slot *slot = &row->slots[s];
      for (int tries = 0; !is_in_domain(slot, sample->bits[s][lane]); ++tries) {
        if (tries == 1000) {
          begin_failure(row->overloads[0].name);
          printf("no value of %s lies in its domain", slot->name);
          end_failure();
        }
        sample->bits[s][lane] = draw(slot, IN_RANGE, random_bits());
      }
      if (slot->is_uniform)
        sample->bits[s][lane] = block[0].bits[s][lane];
    }
    if (row->property.kind == EXACT)
      make_exact(row, sample, block);
  }
}
