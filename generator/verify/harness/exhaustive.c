// Runs a function of one float on a range of all 2^32, fast enough to be done.
#include "harness.h"

#include <stdalign.h>
#include <string.h>

// A run of floats shares four calls of the estimate.
enum { NODES = 4, NODE_STEP = (RUN - 1) / (NODES - 1), PREFERRED_WIDTH = 8 };

// How closely the nodes must lie on one parabola, in ulp.
static const double SMOOTHNESS = 0x1p-10;

// The largest error of a run against the estimate, interpolated between its
// nodes, or infinity if the estimate is not plainly constant or smooth there.
static double interpolated_error(const double *node, const Run *got, Format format) {
  bool is_constant = true;
  for (int i = 1; i < NODES; ++i)
    is_constant &=
        isnan(node[0]) ? isnan(node[i]) : (float)node[i] == (float)node[0] && !signbit(node[i]) == !signbit(node[0]);
  if (is_constant && isnan(node[0])) {
    int numbers = 0;
    for (int i = 0; i < RUN; ++i)
      numbers += got->values[i] == got->values[i];
    return numbers ? INFINITY : 0;
  }
  if (format.kind != FLOATING || isinf((float)node[0]) || node[0] == 0) {
    uint32_t wanted = format.kind == FLOATING ? encode(node[0], 32) : (uint32_t)(long)node[0], differences = 0;
    for (int i = 0; i < RUN; ++i)
      differences |= got->bits[i] ^ wanted;
    return is_constant && differences == 0 ? 0 : INFINITY;
  }

  double least = fmin(fabs(node[0]), fabs(node[3]));
  double ulp = fmax(decode(encode(least, 64) & 0x7ff0000000000000, 64) * FLT_EPSILON, FLT_TRUE_MIN);
  double first = node[1] - node[0], second = node[2] - 2 * node[1] + node[0];
  double third = node[3] - 3 * node[2] + 3 * node[1] - node[0];
  if (!(fabs(third) <= SMOOTHNESS * ulp) || !signbit(node[0]) != !signbit(node[3]))
    return INFINITY;
  // As integers, magnitudes order with NaN on top, and the loop vectorises.
  int64_t worst = 0;
  for (int i = 0; i < RUN; ++i) {
    double t = i * (1.0 / NODE_STEP);
    double error = fabs(got->values[i] - (node[0] + t * (first + (t - 1) * (second / 2))));
    int64_t bits;
    memcpy(&bits, &error, sizeof bits);
    worst = bits > worst ? bits : worst;
  }
  return decode(worst, 64) / ulp;
}

static bool passes_interpolated(const Row *row, const Run *runs) {
  // A correctly rounded function may be a staircase, which four nodes can miss.
  double limit = row->ulp > 0 ? screening_limit(row) : -1;
  if (limit < 0)
    return false;
  double estimates[NODES][MAX_SLOTS];
  for (int i = 0; i < NODES; ++i) {
    estimates[i][1] = runs[1].values[(size_t)i * NODE_STEP];
    row->estimate(estimates[i]);
  }
  for (int s = 0; s < row->slot_count; ++s) {
    double node[NODES] = {estimates[0][s], estimates[1][s], estimates[2][s], estimates[3][s]};
    if (s != 1 && !(interpolated_error(node, &runs[s], row->slots[s].format) <= limit))
      return false;
  }
  return true;
}

// passes_screen for 32-bit slots, without its decoding.
static bool passes_estimated(const Row *row, const Run *runs, int i, double limit) {
  double wanted[MAX_SLOTS];
  wanted[1] = runs[1].values[i];
  row->estimate(wanted);
  for (int s = 0; s < row->slot_count; s += s == 0 ? 2 : 1) {
    union {
      float value;
      uint32_t bits;
    } rounded = {(float)wanted[s]};
    float got = runs[s].values[i];
    if (row->slots[s].format.kind != FLOATING) {
      if (wanted[s] != (int32_t)runs[s].bits[i])
        return false;
    } else if (row->ulp == 0 || wanted[s] == 0 || !isfinite(rounded.value)) {
      if (isnan(wanted[s]) ? !isnan(got) : rounded.bits != runs[s].bits[i])
        return false;
    } else {
      uint64_t bits;
      memcpy(&bits, &wanted[s], sizeof bits);
      bits &= 0x7ff0000000000000;
      double power;
      memcpy(&power, &bits, sizeof power);
      if (!(fabs(got - wanted[s]) <= limit * (power < FLT_MIN ? FLT_MIN : power) * FLT_EPSILON))
        return false;
    }
  }
  return true;
}

void call_run(const Row *row, const Overload *overload, Run *runs) {
  alignas(SLOT_BYTES) char frame[MAX_SLOTS][SLOT_BYTES];
  for (int i = 0; i < RUN; i += overload->width) {
    // A constant size makes the usual copy one move.
    if (overload->width == PREFERRED_WIDTH)
      memcpy(frame[1], &runs[1].bits[i], sizeof(float) * PREFERRED_WIDTH);
    else
      memcpy(frame[1], &runs[1].bits[i], sizeof(float) * overload->width);
    overload->call(frame[0]);
    for (int s = 0; s < row->slot_count; s += s == 0 ? 2 : 1) {
      if (overload->width == PREFERRED_WIDTH)
        memcpy(&runs[s].bits[i], frame[s], sizeof(float) * PREFERRED_WIDTH);
      else
        memcpy(&runs[s].bits[i], frame[s], sizeof(float) * overload->width);
    }
  }
}

const Overload *quickest_overload(const Row *row) {
  const Overload *overload = NULL;
  for (int i = 0; i < row->overload_count; ++i) {
    const Overload *other = &row->overloads[i];
    if (RUN % other->width == 0 &&
        (overload == NULL || abs(other->width - PREFERRED_WIDTH) < abs(overload->width - PREFERRED_WIDTH)))
      overload = other;
  }
  return overload;
}

void run_all_floats(const Row *row, uint64_t first, uint64_t end) {
  const Overload *overload = quickest_overload(row);
  static Sample sample;
  const Sample *output = &sample;
  static Run runs[MAX_SLOTS];
  for (uint64_t start = first; overload != NULL && start < end; start += RUN) {
    // Each 2^16th float goes to the reference, which audits the estimate.
    bool is_audited = start % (1 << 16) == 0;
    if (is_audited)
      restart_watchdog();
    bool starts_inside = is_in_domain(&row->slots[1], start),
         ends_inside = is_in_domain(&row->slots[1], start + RUN - 1);
    if (!starts_inside && !ends_inside)
      continue;
    for (int i = 0; i < RUN; ++i)
      runs[1].bits[i] = start + i;
    sample.bits[1][0] = start;
    watch_call(overload, &sample);
    call_run(row, overload, runs);
    watch_call(NULL, NULL);
    if (!is_audited && starts_inside && ends_inside && passes_interpolated(row, runs)) {
      tally.samples += RUN;
      continue;
    }
    double limit = screening_limit(row);
    for (int i = 0; i < RUN; ++i) {
      if (!(starts_inside && ends_inside) && !is_in_domain(&row->slots[1], start + i))
        continue;
      ++tally.samples;
      if (limit >= 0 && !(is_audited && i == RUN - 1) && passes_estimated(row, runs, i, limit))
        continue;
      for (int s = 0; s < row->slot_count; ++s)
        sample.bits[s][0] = runs[s].bits[i];
      judge_outputs(row, &output, overload, 1, false);
      limit = screening_limit(row);
    }
  }
  tally.is_exhaustive = overload != NULL;
}
