// Checks one row: `ROW sample SEED COUNT`, or `ROW floats FIRST END`.
#include "harness.h"

#include <string.h>

// Up to here every sample goes to the reference and to every overload, with
// and without flushing. Beyond it, the estimate screens them, and most blocks
// go only to the first overload and one other.
enum { THOROUGH_SAMPLES = 100000, THOROUGH_BLOCK_INTERVAL = 64, BLOCKS_PER_WATCHDOG = 16, SAMPLES_PER_THRESHOLD = 8 };

static void run_self_checks(const Row *row) {
  for (int i = 0; i < row->overload_count; ++i) {
    restart_watchdog();
    watch_call(&row->overloads[i], NULL);
    forget_accesses();
    row->overloads[i].call(NULL);
  }
}

// The host flushes double along with float, which no OpenCL device does.
static bool can_flush(const Row *row) {
  bool has_narrow = false;
  for (int s = 0; s < row->slot_count; ++s) {
    Format format = row->slots[s].format;
    if (format.kind == FLOATING && format.bits == 64)
      return false;
    has_narrow |= format.kind == FLOATING;
  }
  return has_narrow && !row->never_flushes && row->property.kind == LIMIT;
}

static void copy_inputs(const Row *row, Sample *to, const Sample *from) {
  for (int i = 0; i < BLOCK; ++i)
    for (int s = 0; s < row->slot_count; ++s)
      for (int lane = 0; row->slots[s].is_input && lane < row->slots[s].lanes; ++lane)
        to[i].bits[s][lane] = from[i].bits[s][lane];
}

// The answers of each overload to one block of inputs.
typedef Sample Answers[MAX_OVERLOADS][BLOCK];
static Answers unflushed_answers, flushed_answers;

// Flushing only allows more answers, so one that has passed without it needs
// no second verdict.
static bool has_passed_unflushed(const Row *row, int overload, int sample) {
  return !row->reference_reads_flushed &&
         same_outputs(row, &flushed_answers[overload][sample], &unflushed_answers[overload][sample]);
}

// Runs `count` overloads on the inputs of the first unflushed answers.
static void check_block(const Row *row, const Overload *overloads, int count, bool flushed, bool screened) {
  Sample(*answers)[BLOCK] = flushed ? flushed_answers : unflushed_answers;
  for (int i = 0; i < count; ++i) {
    if (i > 0 || flushed)
      copy_inputs(row, answers[i], unflushed_answers[0]);
    call_block(row, &overloads[i], answers[i], flushed);
  }
  const Sample *outputs[MAX_OVERLOADS];
  for (int sample = 0; sample < BLOCK; ++sample) {
    bool is_cleared = flushed || screened;
    for (int i = 0; i < count; ++i) {
      outputs[i] = &answers[i][sample];
      is_cleared = is_cleared &&
                   ((i > 0 && same_outputs(row, outputs[i], outputs[0])) ||
                    (flushed && has_passed_unflushed(row, i, sample)) || (screened && passes_screen(row, outputs[i])));
    }
    if (!is_cleared)
      judge_outputs(row, outputs, overloads, count, flushed);
  }
}

// Their answers are not judged. One must have no undefined behaviour, and the other must end.
static void call_copies(const Row *row, const Sample *block) {
  static Sample copy[BLOCK];
  const Overload *const copies[] = {&row->watched, &row->hasty};
  for (int i = 0; i < 2 && row->property.kind == LIMIT; ++i) {
    if (copies[i]->call) {
      copy_inputs(row, copy, block);
      call_block(row, copies[i], copy, false);
    }
  }
}

static void check_inputs(const Row *row, long block, bool screened) {
  if (block % BLOCKS_PER_WATCHDOG == 0)
    restart_watchdog();
  if (is_relation(row)) {
    sample_relation(row, unflushed_answers[0]);
  } else if (screened && block % THOROUGH_BLOCK_INTERVAL != 0) {
    const Overload pair[] = {row->overloads[0], row->overloads[block % row->overload_count]};
    check_block(row, pair, 2, false, true);
  } else {
    call_copies(row, unflushed_answers[0]);
    check_block(row, row->overloads, row->overload_count, false, screened);
    if (can_flush(row))
      check_block(row, row->overloads, row->overload_count, true, screened);
  }
  tally.samples += BLOCK;
}

static void run_samples(const Row *row, uint64_t seed, long count) {
  seed_random(seed);
  long all = count_all_inputs(row);
  tally.is_exhaustive = all > 0;
  // Once every input has been given, a few more mix the lanes differently.
  count = all > 0 ? all + (long)BLOCK * BLOCK : count;
  long thresholds = all == 0 && row->watched.call && row->property.kind != EXACT ? find_thresholds(row) : 0;
  for (long block = 0; block * BLOCK < count; ++block) {
    fill_block(row, block * BLOCK, count, unflushed_answers[0]);
    check_inputs(row, block, block * BLOCK >= THOROUGH_SAMPLES);
  }
  for (long block = 0; block * BLOCK < thresholds * SAMPLES_PER_THRESHOLD; ++block) {
    fill_near_thresholds(row, block * BLOCK, unflushed_answers[0]);
    check_inputs(row, block, false);
  }
  tally.samples = all > 0 ? all : tally.samples;
  if (tally.judged == 0) {
    begin_failure(row->overloads[0].name);
    printf("%s", is_relation(row) ? "the property applies to no input" : "the reference calls every input undefined");
    end_failure();
  }
}

static const Row *chosen_row;
static bool takes_floats;
static uint64_t first, second;

static void check_row(void) {
  if (chosen_row->reference == NULL)
    run_self_checks(chosen_row);
  else if (takes_floats)
    (is_relation(chosen_row) ? run_relation_on_floats : run_all_floats)(chosen_row, first, second);
  else
    run_samples(chosen_row, first, (long)second);
}

int main(int argument_count, char **arguments) {
  if (argument_count != 5)
    return 2;
  const Row *row = chosen_row = rows[strtoul(arguments[1], NULL, 10)];
  takes_floats = strcmp(arguments[2], "floats") == 0;
  first = strtoull(arguments[3], NULL, 10);
  second = strtoull(arguments[4], NULL, 10);
  watch_for_faults(row);
  if (row->reference)
    start_judging(row);
  else
    tally.samples = row->overload_count;
  if (row->overload_count == 0) {
    // The host's C library lacks the name.
  } else if (on_device) {
    check_row();
  } else if (row->work_group && row->reference == NULL) {
    run_in_work_groups(row);
  } else {
    prepare_launch();
    run_items(check_row, false);
  }
  print_tally(row);
  return 0;
}
