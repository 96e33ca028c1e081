// Calls into the library, and turns a crash or a hang there into a failure.
#include "device.h"

#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

// A device's driver also compiles.
enum { HANG_CPU_SECONDS = 10, DEVICE_HANG_CPU_SECONDS = 120, DEADLOCK_SECONDS = 300, UNWRITTEN = 0xa5 };

__attribute__((weak)) bool on_device, device_flushes;
alignas(SLOT_BYTES) char frames[BLOCK][MAX_SLOTS][SLOT_BYTES];

static const Row *watched_row;
static const Overload *volatile watched_overload;
static const Sample *volatile watched_inputs;

static void on_fault(int signal_number) {
  begin_failure(watched_overload ? watched_overload->name : "the reference");
  bool is_timer = signal_number == SIGVTALRM || signal_number == SIGALRM;
  printf("%s%s", is_timer ? "hangs" : "crashes: ", is_timer ? "" : strsignal(signal_number));
  if (watched_inputs) {
    printf(", in the call whose first lane has ");
    print_inputs(watched_row, watched_inputs);
  }
  end_failure();
}

void watch_for_faults(const Row *row) {
  watched_row = row;
  // Its own stack lets the handler report an overflow of the main one.
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGVTALRM, SIGALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; ++i)
    sigaction(signals[i], &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_ONSTACK}, NULL);
}

// The first timer counts processor time, so a busy machine does not trip it.
void restart_watchdog(void) {
  time_t seconds = on_device ? DEVICE_HANG_CPU_SECONDS : HANG_CPU_SECONDS;
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
  alarm(DEADLOCK_SECONDS);
}

void watch_call(const Overload *overload, const Sample *inputs) {
  watched_overload = overload;
  watched_inputs = inputs;
}

const char *running_overload(void) { return watched_overload->name; }

static void set_flushing(bool on) {
#if defined(__x86_64__)
  const unsigned flush_inputs_and_results = 0x8040;
  unsigned control = __builtin_ia32_stmxcsr() & ~flush_inputs_and_results;
  __builtin_ia32_ldmxcsr(control | (on ? flush_inputs_and_results : 0));
#elif defined(__aarch64__)
  const uint64_t flush = 1 << 24;
  __builtin_arm_wsr64("fpcr", (__builtin_arm_rsr64("fpcr") & ~flush) | (on ? flush : 0));
#else
#error "verify can flush subnormals only on x86-64 and AArch64"
#endif
}

static void copy_lane(void *to, const void *from, int bits) {
  // Constant sizes make these single moves.
  switch (bits) {
  case 8:
    memcpy(to, from, 1);
    break;
  case 16:
    memcpy(to, from, 2);
    break;
  case 32:
    memcpy(to, from, 4);
    break;
  default:
    memcpy(to, from, 8);
  }
}

static void copy_frame(const Row *row, int width, Sample *samples, char (*frame)[SLOT_BYTES], bool inward) {
  for (int s = 0; s < row->slot_count; ++s) {
    const Slot *slot = &row->slots[s];
    char *place = frame[s];
    if (inward && !slot->is_input)
      memset(place, UNWRITTEN, SLOT_BYTES);
    for (int i = 0; slot->is_input == inward && i < width; ++i) {
      for (int lane = 0; lane < slot->lanes; ++lane, place += slot->format.bits / 8) {
        uint64_t *bits = &samples[i].bits[s][lane];
        if (!inward)
          *bits = 0;
        copy_lane(inward ? (void *)place : bits, inward ? (void *)bits : place, slot->format.bits);
      }
    }
  }
}

void call_once(const Row *row, const Overload *overload, Sample *sample) {
  alignas(SLOT_BYTES) char frame[MAX_SLOTS][SLOT_BYTES] = {0};
  watch_call(overload, sample);
  copy_frame(row, 1, sample, frame, true);
  overload->call(frame[0]);
  watch_call(NULL, NULL);
}

// The watched overload calls this, and then goes on.
void clcgen_undefined(const char *what) {
  if (watched_inputs && !is_defined(watched_row, watched_inputs))
    return;
  begin_failure(watched_overload->name);
  if (watched_inputs) {
    print_inputs(watched_row, watched_inputs);
    printf(": ");
  }
  printf("undefined behaviour: %s", what);
  end_failure();
}

bool may_flush(const char *floats, int lanes) {
  for (size_t lane = 0; device_flushes && lane < (size_t)lanes; ++lane) {
    float value = 0;
    memcpy(&value, floats + lane * sizeof value, sizeof value);
    if (fpclassify(value) == FP_SUBNORMAL)
      return true;
  }
  return false;
}

static void launch_block(const Row *row, const Overload *overload, Sample *block) {
  watch_call(overload, NULL);
  for (int first = 0; first < BLOCK; first += overload->width)
    copy_frame(row, overload->width, &block[first], frames[first / overload->width], true);
  overload->call(NULL);
  for (int first = 0; first < BLOCK; first += overload->width)
    copy_frame(row, overload->width, &block[first], frames[first / overload->width], false);
  watch_call(NULL, NULL);
}

void call_block(const Row *row, const Overload *overload, Sample *block, bool flushed) {
  if (on_device) {
    launch_block(row, overload, block);
    return;
  }
  alignas(SLOT_BYTES) char frame[MAX_SLOTS][SLOT_BYTES] = {0};
  if (flushed)
    set_flushing(true);
  for (int first = 0; first < BLOCK; first += overload->width) {
    watch_call(overload, &block[first]);
    copy_frame(row, overload->width, &block[first], frame, true);
    overload->call(frame[0]);
    copy_frame(row, overload->width, &block[first], frame, false);
  }
  if (flushed)
    set_flushing(false);
  watch_call(NULL, NULL);
}
