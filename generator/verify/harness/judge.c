// Holds outputs against the reference, by the standard's rules for ulp and for
// flushed subnormals.
#include "harness.h"

#include <string.h>

// An estimate is trusted to this many ulp, and audited to it.
static const double ESTIMATE_ERROR = 0.02;
// How far the worst error reported may lie below the true one.
static const double WORST_RESOLUTION = 0.002;
enum { MAX_FLUSHED_INPUTS = 8, AUDIT_INTERVAL = 4096 };

Exact exact[MAX_SLOTS];
Judge judge;
mpfr_ptr scratch[SCRATCH_COUNT];

static mpfr_t difference;
static double tightest_limit = INFINITY;
static bool estimate_is_trusted = true;

typedef struct {
  bool passed;
  double error;
  bool used_absolute;
  // Where it failed.
  int slot, lane;
} Verdict;

static void set_precision(mpfr_ptr *value, mpfr_prec_t precision) {
  if (*value == NULL) {
    *value = malloc(sizeof(mpfr_t));
    mpfr_init2(*value, precision);
  } else if (mpfr_get_prec(*value) != precision) {
    mpfr_set_prec(*value, precision);
  }
}

void start_judging(const Row *row) {
  Format widest = {FLOATING, 16};
  bool is_lanewise = true;
  for (int s = 0; s < row->slot_count; ++s) {
    is_lanewise &= row->slots[s].lanes == 1;
    if (row->slots[s].format.kind == FLOATING && row->slots[s].format.bits > widest.bits)
      widest = row->slots[s].format;
  }
  // Correct rounding, and sums across lanes, need sums of products to be exact.
  bool needs_exact_sums = (row->ulp == 0 && row->property.kind != EXACT) || !is_lanewise;
  mpfr_prec_t precision = needs_exact_sums ? 4 * (max_exponent_of(widest) + digits_of(widest)) + 64 : 120;
  for (int s = 0; s < row->slot_count; ++s)
    for (int lane = 0; lane < row->slots[s].lanes; ++lane)
      set_precision(&exact[s].real[lane], precision);
  bool is_first = scratch[0] == NULL;
  for (int i = 0; i < SCRATCH_COUNT; ++i)
    set_precision(&scratch[i], precision);
  if (is_first)
    mpfr_inits2(precision, judge.alternative, judge.absolute, difference, (mpfr_ptr)NULL);
  judge.result_format = row->slots[0].format;
}

void load_inputs(const Row *row, const Sample *sample) {
  for (int s = 0; s < row->slot_count; ++s) {
    const Slot *slot = &row->slots[s];
    for (int lane = 0; lane < slot->lanes; ++lane) {
      if (slot->format.kind != FLOATING)
        exact[s].integer[lane] = slot->is_input ? decode_integer(sample->bits[s][lane], slot->format) : 0;
      else if (slot->is_input)
        from_bits(exact[s].real[lane], sample->bits[s][lane], slot->format.bits);
      else
        mpfr_set_nan(exact[s].real[lane]);
    }
  }
}

static void run_reference(const Row *row, const Sample *sample) {
  load_inputs(row, sample);
  judge.ulp = row->ulp;
  judge.rounding = MPFR_RNDN;
  judge.undefined = judge.any_zero_sign = judge.has_alternative = false;
  mpfr_set_zero(judge.absolute, 1);
  row->reference(exact, &judge);
  if (row->property.kind == EXACT) {
    judge.ulp = 0;
    mpfr_set_zero(judge.absolute, 1);
  }
  // The loosest that the standard allows under fast math. For a half it would allow anything.
  if (row->property.kind == LOOSE) {
    judge.ulp = row->slots[0].format.bits == 16 ? fmax(judge.ulp, 16) : 8192;
    mpfr_set_d(judge.absolute, 0x1p-11, MPFR_RNDN);
  }
  tightest_limit = fmin(tightest_limit, judge.ulp);
}

bool is_defined(const Row *row, const Sample *sample) {
  run_reference(row, sample);
  return !judge.undefined;
}

// The exponent of the last bit of numbers in [2^(exponent - 1), 2^exponent).
static long ulp_exponent(Format format, long exponent) {
  long most = max_exponent_of(format), least = 3 - most;
  return (exponent < least ? least : exponent > most ? most : exponent) - digits_of(format);
}

static bool is_same(double got, double wanted) {
  return isnan(wanted) ? isnan(got) : got == wanted && (judge.any_zero_sign || !signbit(got) == !signbit(wanted));
}

// Sets `difference` to |got - wanted|. An infinity stands for the first power
// of two past the format, or for any answer beyond that.
static void measure(double got, mpfr_srcptr wanted, Format format) {
  if (isinf(got)) {
    mpfr_set_si_2exp(difference, got > 0 ? 1 : -1, max_exponent_of(format), MPFR_RNDN);
    if (mpfr_sgn(wanted) == mpfr_sgn(difference) && mpfr_cmpabs(wanted, difference) > 0)
      mpfr_set(difference, wanted, MPFR_RNDN);
    mpfr_sub(difference, difference, wanted, MPFR_RNDN);
  } else {
    mpfr_d_sub(difference, got, wanted, MPFR_RNDN);
  }
  mpfr_abs(difference, difference, MPFR_RNDN);
}

static Verdict compare_real(double got, mpfr_srcptr wanted, Format format, bool flushed) {
  Verdict verdict = {.error = INFINITY};
  if (mpfr_regular_p(wanted) && mpfr_cmp_d(wanted, got) == 0 && !isnan(got))
    return (Verdict){.passed = true};
  if (!mpfr_regular_p(wanted) || judge.ulp == 0) {
    mpfr_set(difference, wanted, MPFR_RNDN);
    round_to_format(difference, format, judge.rounding);
    if (is_same(got, mpfr_get_d(difference, MPFR_RNDN)))
      return (Verdict){.passed = true};
  }
  if (!mpfr_number_p(wanted) || isnan(got))
    return verdict;
  if (flushed && format.bits == 32 && got == 0 && !mpfr_zero_p(wanted) &&
      fabs(mpfr_get_d(wanted, MPFR_RNDZ)) < FLT_MIN + judge.ulp * FLT_TRUE_MIN)
    return (Verdict){.passed = true};

  measure(got, wanted, format);
  bool is_near = mpfr_sgn(judge.absolute) > 0 && mpfr_lessequal_p(difference, judge.absolute);
  if (!mpfr_zero_p(wanted)) {
    mpfr_mul_2si(difference, difference, -ulp_exponent(format, mpfr_get_exp(wanted)), MPFR_RNDN);
    verdict.error = mpfr_get_d(difference, MPFR_RNDU);
    verdict.passed = judge.ulp > 0 && verdict.error <= judge.ulp;
  }
  return is_near && !verdict.passed ? (Verdict){.passed = true, .used_absolute = true} : verdict;
}

static Verdict compare(const Row *row, const Sample *output, bool flushed) {
  Verdict all = {.passed = true};
  for (int s = 0; s < row->slot_count && !judge.undefined; ++s) {
    Format format = row->slots[s].format;
    for (int lane = 0; !row->slots[s].is_input && lane < row->slots[s].lanes; ++lane) {
      uint64_t bits = output->bits[s][lane];
      Verdict one = {.passed = bits == ((uint64_t)exact[s].integer[lane] & mask_of(format))};
      if (format.kind == FLOATING) {
        double got = decode(bits, format.bits);
        one = compare_real(got, exact[s].real[lane], format, flushed);
        if (!one.passed && s == 0 && judge.has_alternative &&
            compare_real(got, judge.alternative, format, flushed).passed)
          one = (Verdict){.passed = true};
      }
      if (!one.passed)
        return (Verdict){.error = one.error, .slot = s, .lane = lane};
      all.error = fmax(all.error, one.error);
      all.used_absolute |= one.used_absolute;
    }
  }
  return all;
}

// Whether the output is right for the inputs with some subnormals made zeros.
static bool passes_with_flushed_inputs(const Row *row, const Sample *output) {
  Sample changed = *output;
  uint64_t *subnormals[MAX_SLOTS * MAX_LANES];
  uint64_t originals[MAX_SLOTS * MAX_LANES];
  int count = 0;
  for (int s = 0; s < row->slot_count; ++s) {
    const Slot *slot = &row->slots[s];
    for (int lane = 0; slot->is_input && slot->format.kind == FLOATING && slot->format.bits == 32 && lane < slot->lanes;
         ++lane) {
      if (fpclassify((float)decode(changed.bits[s][lane], 32)) == FP_SUBNORMAL) {
        originals[count] = changed.bits[s][lane];
        subnormals[count++] = &changed.bits[s][lane];
      }
    }
  }
  // Each is a zero of its own sign, a zero of the other, or kept.
  long choices = 1;
  for (int i = 0; i < count && i < MAX_FLUSHED_INPUTS; ++i)
    choices *= 3;
  for (long choice = 0; count > 0 && choice < choices; ++choice) {
    long rest = choice;
    for (int i = 0; i < count; ++i, rest /= 3)
      *subnormals[i] = rest % 3 == 2 ? originals[i] : (originals[i] & 0x80000000) ^ (rest % 3 ? 0x80000000 : 0);
    run_reference(row, &changed);
    judge.any_zero_sign = true;
    if (compare(row, output, true).passed)
      return true;
  }
  return false;
}

static _Noreturn void fail(const Row *row, const Sample *output, const Overload *overload, Verdict verdict,
                           bool flushed) {
  const Slot *slot = &row->slots[verdict.slot];
  run_reference(row, output);
  begin_failure(overload->name);
  print_inputs(row, output);
  printf("%s: %s", flushed ? " with subnormals flushed" : "", slot->name);
  if (slot->lanes > 1)
    printf("[%d]", verdict.lane);
  printf(" is ");
  print_lanes(&output->bits[verdict.slot][verdict.lane], slot->format, 1);
  printf(", not ");
  uint64_t wanted = (uint64_t)exact[verdict.slot].integer[verdict.lane] & mask_of(slot->format);
  if (slot->format.kind == FLOATING) {
    mpfr_ptr real = exact[verdict.slot].real[verdict.lane];
    round_to_format(real, slot->format, judge.rounding);
    wanted = bits_of(real, slot->format.bits);
  }
  print_lanes(&wanted, slot->format, 1);
  if (slot->format.kind == FLOATING && isfinite(verdict.error))
    printf(judge.ulp > 0 ? " (%.4g ulp off, limit %g)" : " (%.4g ulp off, and it must be correctly rounded)",
           verdict.error, judge.ulp);
  end_failure();
}

bool same_outputs(const Row *row, const Sample *a, const Sample *b) {
  for (int s = 0; s < row->slot_count; ++s)
    if (!row->slots[s].is_input && memcmp(a->bits[s], b->bits[s], sizeof(uint64_t) * row->slots[s].lanes) != 0)
      return false;
  return true;
}

// The error by the estimate, or infinity where only the reference can say.
static double estimated_error(const Row *row, const Sample *output) {
  double narrow[MAX_SLOTS];
  long double wide[MAX_SLOTS];
  bool needs_wide = false;
  for (int s = 0; s < row->slot_count; ++s) {
    Format format = row->slots[s].format;
    narrow[s] = format.kind == FLOATING ? decode(output->bits[s][0], format.bits)
                                        : (double)decode_integer(output->bits[s][0], format);
    needs_wide |= format.bits == 64;
  }
  if (needs_wide) {
    for (int s = 0; s < row->slot_count; ++s)
      wide[s] = narrow[s];
    row->long_estimate(wide);
  } else {
    row->estimate(narrow);
  }
  double worst = 0;
  for (int s = 0; s < row->slot_count; ++s) {
    Format format = row->slots[s].format;
    uint64_t bits = output->bits[s][0];
    double wanted = needs_wide ? (double)wide[s] : narrow[s];
    if (row->slots[s].is_input)
      continue;
    if (format.kind != FLOATING) {
      worst = (double)decode_integer(bits, format) == wanted ? worst : INFINITY;
      continue;
    }
    double got = decode(bits, format.bits);
    if (row->ulp == 0 || wanted == 0 || !isfinite(wanted) || !isfinite(got)) {
      worst = (isnan(wanted) ? isnan(got) : encode(wanted, format.bits) == bits) ? worst : INFINITY;
      continue;
    }
    // Rounding a long double may have carried it to the next power of two.
    bool carried = needs_wide && fabs(wide[s]) < fabs(wanted);
    int exponent = ilogb(carried ? nextafter(wanted, 0.0) : wanted) + 1;
    int scale = (int)-ulp_exponent(format, exponent);
    worst = fmax(worst, fabs(needs_wide ? (double)ldexp(got - wide[s], scale) : ldexp(got - wanted, scale)));
  }
  return worst;
}

double screening_limit(const Row *row) {
  if (row->estimate == NULL || !estimate_is_trusted)
    return -1;
  return row->ulp == 0 ? 0 : fmin(tally.worst + WORST_RESOLUTION, tightest_limit - ESTIMATE_ERROR);
}

bool passes_screen(const Row *row, const Sample *output) {
  static unsigned calls;
  double limit = screening_limit(row);
  return limit >= 0 && ++calls % AUDIT_INTERVAL != 0 && estimated_error(row, output) <= limit;
}

// An estimate that flatters an answer is not used again.
static void audit_estimate(const Row *row, const Sample *output, double error) {
  if (row->estimate == NULL)
    return;
  // It gives 0 for an answer that was rightly rounded to zero or infinity.
  double estimated = estimated_error(row, output);
  if (estimated < error - ESTIMATE_ERROR && !(estimated == 0 && error <= 0.5))
    estimate_is_trusted = false;
}

void judge_outputs(const Row *row, const Sample *const *outputs, const Overload *overloads, int count, bool flushed) {
  bool has_reference = false;
  judge.flushed = flushed;
  for (int i = 0; i < count; ++i) {
    const Sample *output = outputs[i];
    if (i > 0 && same_outputs(row, output, outputs[i - 1]))
      continue;
    if (!has_reference)
      run_reference(row, output);
    has_reference = true;
    tally.judged += !judge.undefined;
    Verdict verdict = compare(row, output, flushed);
    if (!verdict.passed && !flushed && device_flushes) {
      // Such a device may flush, and need not.
      judge_outputs(row, &output, &overloads[i], 1, true);
      judge.flushed = has_reference = false;
    } else if (!verdict.passed) {
      if (!flushed || !passes_with_flushed_inputs(row, output))
        fail(row, output, &overloads[i], verdict, flushed);
      has_reference = false;
    } else if (!flushed && !judge.undefined) {
      tally.used_absolute |= verdict.used_absolute;
      note_error(row, output, verdict.error);
      audit_estimate(row, output, verdict.error);
    }
  }
}
