// What a run prints: one line of JSON if the row passes, or else the failure.
#include "harness.h"

#include <unistd.h>

Tally tally;

// By magnitude, finest near 1. The HTML report's axis undoes this.
static int plot_bin(double magnitude) {
  const int middle = PLOT_BINS / 2;
  double position = asinh(log2(magnitude) / 2) / 7 * middle;
  return middle + (int)lround(fmax(-middle, fmin(position, middle)));
}

void note_error(const Row *row, const Sample *sample, double error) {
  if (error > tally.worst) {
    tally.worst = error;
    tally.worst_input = *sample;
  }
  if (row->slot_count < 2)
    return;
  Format format = row->slots[1].format;
  double x = format.kind == FLOATING ? decode(sample->bits[1][0], format.bits)
                                     : (double)decode_integer(sample->bits[1][0], format);
  if (isfinite(x) && x != 0) {
    // Adding 1 leaves 0 for a bin that no input fell in.
    double *bin = &tally.plot[x > 0][plot_bin(fabs(x))];
    *bin = fmax(*bin, 1 + error);
  }
}

void print_inputs(const Row *row, const Sample *sample) {
  const char *separator = "";
  for (int s = 0; s < row->slot_count; ++s) {
    if (row->slots[s].is_input) {
      printf("%s%s = ", separator, row->slots[s].name);
      print_lanes(sample->bits[s], row->slots[s].format, row->slots[s].lanes);
      separator = ", ";
    }
  }
}

void print_tally(const Row *row) {
  printf("{\"samples\": %ld, \"exhaustive\": %s, \"absolute\": %s, \"worst\": %.17g, \"input\": \"", tally.samples,
         tally.is_exhaustive ? "true" : "false", tally.used_absolute ? "true" : "false", tally.worst);
  if (tally.worst > 0)
    print_inputs(row, &tally.worst_input);
  printf("\", \"plot\": [");
  const char *separator = "";
  for (int positive = 0; positive < 2; ++positive) {
    for (int bin = 0; bin < PLOT_BINS; ++bin) {
      if (tally.plot[positive][bin] > 0) {
        printf("%s[%s, %d, %.3f]", separator, positive ? "true" : "false", bin, tally.plot[positive][bin] - 1);
        separator = ", ";
      }
    }
  }
  printf("]}\n");
}

void begin_failure(const char *overload) { printf("%s: ", overload); }

void end_failure(void) {
  printf("\n");
  (void)fflush(stdout);
  _exit(1);
}
