// Runs a copy of one overload that reports its comparisons and its undefined
// behaviour, and finds the inputs at which each comparison changes its answer.
#include "harness.h"

enum { MAX_COMPARISONS = 1024, EXAMPLES = 3, SURVEY_BLOCKS = 24, ROUNDS = 2, MAX_POINTS = 2048 };

typedef enum { UNREACHED, NO, YES } Answer;

typedef struct {
  long call;
  // Its literal operand, read both ways.
  double real;
  int64_t integer;
  long seen[2];
  Sample examples[2][EXAMPLES];
  // The first in the call numbered `call`.
  Answer answer;
  bool is_seeded, is_bisected;
} Comparison;

static Comparison comparisons[MAX_COMPARISONS];
static int comparison_count;
static long calls;
static Sample points[MAX_POINTS];
static long point_count;

void clcgen_compared(int number, bool answer, double real, int64_t integer) {
  Comparison *comparison = &comparisons[number % MAX_COMPARISONS];
  if (comparison->call != calls) {
    comparison->call = calls;
    comparison->answer = answer ? YES : NO;
    comparison->real = real;
    comparison->integer = integer;
    if (number >= comparison_count)
      comparison_count = number < MAX_COMPARISONS ? number + 1 : MAX_COMPARISONS;
  }
}

static Answer answer_of(const Comparison *comparison) {
  return comparison->call == calls ? comparison->answer : UNREACHED;
}

static bool is_allowed(const Row *row, const Sample *sample) {
  FOR_EACH_INPUT(row, s, lane) {
    if (!is_in_domain(&row->slots[s], sample->bits[s][lane]))
      return false;
  }
  return true;
}

static void observe(const Row *row, Sample sample) {
  ++calls;
  if (!is_allowed(row, &sample))
    return;
  call_once(row, &row->watched, &sample);
  for (Comparison *comparison = comparisons; comparison < comparisons + comparison_count; ++comparison) {
    if (answer_of(comparison) == UNREACHED)
      continue;
    // Each input so far is as likely as any other to be kept.
    bool side = comparison->answer == YES;
    long seen = comparison->seen[side]++, place = seen < EXAMPLES ? seen : random_int(0, seen);
    if (place < EXAMPLES)
      comparison->examples[side][place] = sample;
  }
}

static void add_point(const Row *row, const Sample *sample) {
  if (point_count < MAX_POINTS && is_allowed(row, sample))
    points[point_count++] = *sample;
}

// Gives the literal itself to each parameter, which finds what no sample would hit.
static void seed(const Row *row, Comparison *comparison) {
  comparison->is_seeded = true;
  bool side = comparison->seen[1] > 0;
  for (int s = 0; s < row->slot_count && (comparison->real != 0 || comparison->integer != 0); ++s) {
    Format format = row->slots[s].format;
    bool is_real = comparison->real != 0;
    if (!row->slots[s].is_input || (is_real && format.kind != FLOATING))
      continue;
    Sample sample = comparison->examples[side][0];
    sample.bits[s][0] = is_real ? encode(comparison->real, format.bits) : comparison->integer & mask_of(format);
    for (int signs = 0; signs < (format.kind == FLOATING ? 2 : 1); ++signs, sample.bits[s][0] ^= sign_of(format)) {
      observe(row, sample);
      add_point(row, &sample);
    }
  }
}

// Walks from `a` to `b` one parameter at a time, and halves the step at which the answer changes.
static void bisect(const Row *row, const Comparison *comparison, Sample a, const Sample *b) {
  FOR_EACH_INPUT(row, s, lane) {
    Format format = row->slots[s].format;
    uint64_t *bits = &a.bits[s][lane];
    __int128 inside = rank_of(*bits, format), outside = rank_of(b->bits[s][lane], format);
    *bits = b->bits[s][lane];
    observe(row, a);
    if (answer_of(comparison) == NO)
      continue;
    while (inside - outside > 1 || outside - inside > 1) {
      __int128 middle = (inside + outside) / 2;
      *bits = at_rank((int64_t)middle, format);
      observe(row, a);
      *(answer_of(comparison) == NO ? &inside : &outside) = middle;
    }
    *bits = at_rank((int64_t)inside, format);
    add_point(row, &a);
    *bits = at_rank((int64_t)outside, format);
    add_point(row, &a);
    return;
  }
}

long find_thresholds(const Row *row) {
  static Sample block[BLOCK];
  for (int i = 0; i < SURVEY_BLOCKS; ++i) {
    restart_watchdog();
    fill_block(row, i % 4 == 0 ? (long)i / 4 * BLOCK : LONG_MAX / 2, LONG_MAX, block);
    for (int j = 0; j < BLOCK; ++j)
      observe(row, block[j]);
  }
  // The search for one threshold may be the first to reach another.
  for (int round = 0; round < ROUNDS; ++round) {
    for (Comparison *comparison = comparisons; comparison < comparisons + comparison_count; ++comparison) {
      restart_watchdog();
      if (!comparison->is_seeded && comparison->seen[0] + comparison->seen[1] > 0)
        seed(row, comparison);
      if (comparison->is_bisected || comparison->seen[0] == 0 || comparison->seen[1] == 0)
        continue;
      comparison->is_bisected = true;
      for (int i = 0; i < EXAMPLES; ++i) {
        Sample yes = comparison->examples[1][i % comparison->seen[1]];
        bisect(row, comparison, comparison->examples[0][i % comparison->seen[0]], &yes);
      }
    }
  }
  return point_count;
}

void fill_near_thresholds(const Row *row, long first, Sample *block) {
  for (int i = 0; i < BLOCK; ++i) {
    block[i] = points[(first + i) % point_count];
    // First each point itself, and then inputs at all distances from it.
    if (first + i < point_count)
      continue;
    FOR_EACH_INPUT(row, s, lane) {
      Format format = row->slots[s].format;
      long reach = 1L << random_int(0, format.kind == FLOATING ? digits_of(format) : 2);
      uint64_t *bits = &block[i].bits[s][lane];
      *bits = (*bits + (random_int(0, 3) == 0 ? 0 : random_int(-reach, reach))) & mask_of(format);
    }
  }
  constrain_block(row, block);
}
