// Defines what probe.h declares for probes and cases.
#include "device.h"

#include <string.h>
#include <sys/mman.h>

// A multiple of any page size.
enum { GUARDED_BYTES = 1 << 16 };

void probe_failed(const char *file, int line, const char *condition) {
  begin_failure(running_overload());
  printf("%s:%d: expected %s", file, line, condition);
  end_failure();
}

size_t after_guard(void) {
  // Static, and so below 4 GiB, where a target's 32-bit pointers reach.
  static alignas(GUARDED_BYTES) char region[3][GUARDED_BYTES];
  static bool is_guarded;
  if (!is_guarded && (mprotect(region[0], GUARDED_BYTES, PROT_NONE) || mprotect(region[2], GUARDED_BYTES, PROT_NONE)))
    abort();
  is_guarded = true;
  return (size_t)region[1];
}

size_t before_guard(size_t bytes) { return after_guard() + GUARDED_BYTES - bytes; }

void check_case(const char *got, const char *wanted, Kind kind, int bits, int lanes, const char *what) {
  uint64_t ours[MAX_LANES] = {0}, theirs[MAX_LANES] = {0};
  size_t size = bits / 8;
  bool matches = true;
  for (int lane = 0; lane < lanes; ++lane) {
    memcpy(&ours[lane], got + lane * size, size);
    memcpy(&theirs[lane], wanted + lane * size, size);
    matches &= ours[lane] == theirs[lane] ||
               (kind == FLOATING && isnan(decode(ours[lane], bits)) && isnan(decode(theirs[lane], bits)));
  }
  if (!matches) {
    begin_failure(running_overload());
    printf("%s is ", what);
    print_lanes(ours, (Format){kind, bits}, lanes);
    printf(", not ");
    print_lanes(theirs, (Format){kind, bits}, lanes);
    end_failure();
  }
}
