// The tables that clcgen generates for one spec, and what the parts of the
// harness share. One run of the harness checks one row.
#ifndef CLCGEN_HARNESS_H
#define CLCGEN_HARNESS_H

#include "encoding.h"

enum {
  MAX_SLOTS = 8,
  MAX_LANES = 16,
  // Six widths in five address spaces, and the C names.
  MAX_OVERLOADS = 48,
  MAX_ITEMS = 1024,
  // Fills what nothing has written.
  JUNK = 0x5b,
  SLOT_BYTES = 128,
  // Every vector width divides it.
  BLOCK = 48,
  PLOT_BINS = 97,
};

typedef struct {
  double low, high;
  bool is_domain;
} Interval;

// The result, a parameter or an output.
typedef struct {
  const char *name;
  Format format;
  bool is_input;
  // A scalar that all lanes of a call share.
  bool is_uniform;
  // Values in one sample: 1, unless the reference sees whole vectors.
  int lanes;
  int interval_count;
  const Interval *intervals;
} Slot;

// Calls one overload on the slots of a frame, which lie SLOT_BYTES apart.
typedef struct {
  const char *name;
  void (*call)(char *frame);
  // Samples in one call.
  int width;
  // Must give the same bits, in a row that checks agreement.
  void (*twin)(char *frame);
} Overload;

typedef struct {
  mpfr_ptr real[MAX_LANES];
  __int128 integer[MAX_LANES];
} Exact;

typedef void Snippet(Exact *slots, Judge *judge);

typedef struct {
  enum { LIMIT, ODD, EVEN, INCREASING, DECREASING, WITHIN, EXACT, AGREES, LOOSE } kind;
  int slot;
  double low, high;
  const char *place;
} Property;

typedef struct {
  int overload_count;
  const Overload *overloads;
  bool work_group;
  // One overload again: with checks for undefined behaviour, and as a caller
  // with fast math gets it. Either may have no `call`.
  Overload watched, hasty;
  // The library was built for subnormals that are kept.
  bool never_flushes;
  // The rest is unset for a row whose overloads check themselves.
  int slot_count;
  Slot slots[MAX_SLOTS];
  double ulp;
  Property property;
  Snippet *reference;
  bool reference_reads_flushed;
  int hard_count;
  Snippet *const *hard;
  // Each reads the input slots, and sets the others.
  void (*estimate)(double *slots);
  void (*long_estimate)(long double *slots);
} Row;

extern const Row *const rows[];

// The encoding of each lane of each slot.
typedef struct {
  uint64_t bits[MAX_SLOTS][MAX_LANES];
} Sample;

// NOLINTBEGIN(bugprone-macro-parentheses): two of the arguments are declared.
#define FOR_EACH_INPUT(row, s, lane)                                                                                   \
  for (int s = 0; s < (row)->slot_count; ++(s))                                                                        \
    for (int lane = 0; (row)->slots[s].is_input && (lane) < (row)->slots[s].lanes; ++(lane))
// NOLINTEND(bugprone-macro-parentheses)

// A function that a library may import, under the name that OpenCL C mangles.
#define BUILTIN __attribute__((overloadable))

// number.c
void round_to_format(mpfr_ptr value, Format format, mpfr_rnd_t rounding);
void print_lanes(const uint64_t *bits, Format format, int lanes);

// sample.c
void seed_random(uint64_t seed);
bool is_in_domain(const Slot *slot, uint64_t bits);
// How many samples it takes to give every input, or 0 if there are too many.
long count_all_inputs(const Row *row);
void fill_block(const Row *row, long first, long count, Sample *block);
// Keeps inputs to their domains, and gives all lanes the same scalars.
void constrain_block(const Row *row, Sample *block);

// threshold.c
// Gives how many inputs it found.
long find_thresholds(const Row *row);
void fill_near_thresholds(const Row *row, long first, Sample *block);

// judge.c
extern Exact exact[MAX_SLOTS];
extern Judge judge;
void start_judging(const Row *row);
void load_inputs(const Row *row, const Sample *sample);
// Judges what `count` overloads gave for the same inputs. Exits on a failure.
void judge_outputs(const Row *row, const Sample *const *outputs, const Overload *overloads, int count, bool flushed);
bool is_defined(const Row *row, const Sample *sample);
bool same_outputs(const Row *row, const Sample *a, const Sample *b);
// The largest error that an estimate may pass without the reference.
double screening_limit(const Row *row);
bool passes_screen(const Row *row, const Sample *output);

// report.c
typedef struct {
  long samples;
  // Answers that the reference defined and judged.
  long judged;
  bool is_exhaustive;
  // Some answer was right only by the reference's absolute bound.
  bool used_absolute;
  double worst;
  Sample worst_input;
  double plot[2][PLOT_BINS];
} Tally;
extern Tally tally;
void note_error(const Row *row, const Sample *sample, double error);
void print_inputs(const Row *row, const Sample *sample);
void print_tally(const Row *row);
// Starts the line of a failure. end_failure ends it, and the program.
void begin_failure(const char *overload);
_Noreturn void end_failure(void);

// call.c
// Whether an overload's `call` launches a kernel on a whole block of frames,
// and whether that device flushes subnormal floats.
extern bool on_device, device_flushes;
void watch_for_faults(const Row *row);
const char *running_overload(void);
void call_block(const Row *row, const Overload *overload, Sample *block, bool flushed);
void call_once(const Row *row, const Overload *overload, Sample *sample);
void watch_call(const Overload *overload, const Sample *inputs);
void restart_watchdog(void);

// property.c
// Whether the property holds between answers, with no need of the reference.
bool is_relation(const Row *row);
void sample_relation(const Row *row, const Sample *block);
void run_relation_on_floats(const Row *row, uint64_t first, uint64_t end);

// exhaustive.c
// Consecutive floats, in one slot.
enum { RUN = 64 };
typedef union {
  uint32_t bits[RUN];
  float values[RUN];
} Run;
const Overload *quickest_overload(const Row *row);
void call_run(const Row *row, const Overload *overload, Run *runs);
void run_all_floats(const Row *row, uint64_t first, uint64_t end);

// launch.c
// False if there is none of that number.
bool choose_launch(size_t number);
bool is_by_columns(void);
size_t item_count(void);
size_t lane_count(void);

// schedule.c
// The work-item that is running.
extern size_t item;
void run_items(void (*each)(void), bool backward);
void clcgen_give_way(void);

// ordering.c
void note_barrier(void);
// NOLINTBEGIN(bugprone-reserved-identifier)
void __model_barrier(void);
void __model_sub_group_barrier(void);
// NOLINTEND(bugprone-reserved-identifier)
void forget_accesses(void);

// work_group.c
bool prepare_launch(void);
void run_in_work_groups(const Row *row);

#endif
