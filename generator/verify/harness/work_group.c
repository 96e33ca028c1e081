// Runs probes in work-groups, and gives them the memory that a group shares.
#include "harness.h"

#include <stdalign.h>
#include <string.h>

enum { SCRATCH_WORDS = 32, MAX_VARIABLES = 64, PROBES_IN_LARGEST_GROUP = 2 };

// What follows each of the library's local variables.
static const char BORDER[] = "end of a local variable";
// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the ends of a section.
extern __attribute__((weak)) char __start_clcgen_local[], __stop_clcgen_local[];
// NOLINTEND(bugprone-reserved-identifier)
// Whether the target's hardware can run the launch in hand.
__attribute__((weak)) bool model_launch(void) __asm("model:launch");

static alignas(SLOT_BYTES) char memory[1 << 16];
static struct {
  uint64_t slots[SCRATCH_WORDS];
  char border[sizeof BORDER];
} imported_scratch;
static char *borders[MAX_VARIABLES];
static int border_count;
static const Overload *probe;

size_t shared_memory(void) { return (size_t)memory; }
BUILTIN size_t work_group_scratch(void) { return (size_t)imported_scratch.slots; }

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name that models use.
int __model_is_local(char *address) { return address >= memory && address < memory + sizeof memory; }

static void find_borders(void) {
  for (char *at = __start_clcgen_local; at + sizeof BORDER <= __stop_clcgen_local && border_count < MAX_VARIABLES - 1;
       ++at)
    if (memcmp(at, BORDER, sizeof BORDER) == 0)
      borders[border_count++] = at;
  borders[border_count++] = imported_scratch.border;
}

static void call_probe(void) {
  forget_accesses();
  probe->call(NULL);
}

static void run_probe(bool backward) {
  restart_watchdog();
  watch_call(probe, NULL);
  memset(memory, 0, sizeof memory);
  memset(imported_scratch.slots, JUNK, sizeof imported_scratch.slots);
  for (char *at = __start_clcgen_local; at < __stop_clcgen_local; ++at)
    *at = JUNK;
  for (int i = 0; i < border_count; ++i)
    memcpy(borders[i], BORDER, sizeof BORDER);
  run_items(call_probe, backward);
  for (int i = 0; i < border_count; ++i) {
    if (memcmp(borders[i], BORDER, sizeof BORDER) != 0) {
      begin_failure(probe->name);
      printf("%zu work-items write past the end of a local variable", item_count());
      end_failure();
    }
  }
}

// Hardware that is modelled has its sub-groups in the order of the linear ID.
bool prepare_launch(void) { return model_launch == NULL || (!is_by_columns() && model_launch()); }

void run_in_work_groups(const Row *row) {
  find_borders();
  for (size_t number = 0; choose_launch(number); ++number) {
    // The largest group is slow, and shows only whether the library's own local memory is enough.
    bool is_largest = item_count() == MAX_ITEMS;
    if (!prepare_launch() || (is_largest && border_count == 1))
      continue;
    for (int i = 0; i < row->overload_count && !(is_largest && i == PROBES_IN_LARGEST_GROUP); ++i) {
      probe = &row->overloads[i];
      run_probe((number + i) % 2);
    }
  }
}
