// Runs the work-items of one work-group in turn, each on a stack of its own.
// One runs until it must wait, or gives way at an access to memory. So a missing
// barrier shows in every run, and every run is the same.
#include "harness.h"

#include <setjmp.h>
#include <stdalign.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { STACK_BYTES = 1 << 18, GUARD_BYTES = 1 << 16, GIVES_WAY_ONE_IN = 4 };

typedef enum { READY, EXCHANGING, AT_BARRIER, DONE } State;

typedef struct {
  State state;
  bool has_started;
  jmp_buf context;
  // Not 0 in an exchange among just the lanes that have come to that place.
  uint64_t site;
  uint64_t offer;
  // Set when the wait ends.
  uint64_t offered, partners;
} Item;

size_t item;
static Item items[MAX_ITEMS];
static size_t count;
// Static, and so below 4 GiB, where a target's 32-bit pointers reach.
static alignas(GUARD_BYTES) char stacks[MAX_ITEMS][STACK_BYTES];
static jmp_buf scheduler;
static void (*work)(void);

static void wait_as(State state) {
  items[item].state = state;
  if (!_setjmp(items[item].context))
    _longjmp(scheduler, 1);
}

static void run_item(void) {
  for (;;) {
    work();
    wait_as(DONE);
  }
}

static void resume(size_t index) {
  item = index;
  if (_setjmp(scheduler))
    return;
  if (items[index].has_started)
    _longjmp(items[index].context, 1);
  items[index].has_started = true;
  static ucontext_t start;
  getcontext(&start);
  mprotect(stacks[index], GUARD_BYTES, PROT_NONE);
  // A lone work-item also runs the reference, and may take all the room.
  start.uc_stack = (stack_t){.ss_sp = stacks[index], .ss_size = count == 1 ? 32ul * STACK_BYTES : STACK_BYTES};
  makecontext(&start, run_item, 0);
  setcontext(&start);
}

// Lanes that took a branch go first, so that they can catch up with the others.
static bool end_exchange(size_t first, size_t end) {
  uint64_t site = 0, partners = 0;
  for (size_t i = first; i < end && site == 0; ++i)
    site = items[i].state == EXCHANGING ? items[i].site : 0;
  for (size_t i = first; i < end; ++i)
    partners |= (uint64_t)(items[i].state == EXCHANGING && items[i].site == site) << (i - first);
  for (size_t i = first; i < end; ++i) {
    if (partners >> (i - first) & 1) {
      items[i].state = READY;
      items[i].offered = items[i].offer;
      items[i].partners = partners;
    }
  }
  return partners != 0;
}

// Whether some lane gave way, and so has more to do.
static bool run_sub_group(size_t first, bool backward) {
  size_t end = first + lane_count() < count ? first + lane_count() : count;
  bool gave_way = false;
  do {
    for (size_t step = first; step < end; ++step) {
      size_t index = backward ? first + end - 1 - step : step;
      if (items[index].state == READY)
        resume(index);
      gave_way |= items[index].state == READY;
    }
  } while (!gave_way && end_exchange(first, end));
  return gave_way;
}

static bool end_barrier(void) {
  size_t waiting = 0, total = 0;
  for (size_t i = 0; i < count; ++i) {
    waiting += items[i].state == AT_BARRIER;
    total += items[i].offer;
  }
  if (waiting > 0 && waiting < count) {
    begin_failure(running_overload());
    printf("only %zu of %zu work-items reach a barrier", waiting, count);
    end_failure();
  }
  for (size_t i = 0; i < waiting; ++i) {
    items[i].state = READY;
    items[i].offered = total;
  }
  return waiting > 0;
}

void run_items(void (*each)(void), bool backward) {
  work = each;
  for (size_t i = 0; count != item_count() && i < count; ++i)
    items[i].has_started = false;
  count = item_count();
  for (size_t i = 0; i < count; ++i)
    items[i].state = READY;
  size_t lanes = lane_count(), sub_groups = (count + lanes - 1) / lanes;
  bool gave_way;
  do {
    gave_way = false;
    for (size_t step = 0; step < sub_groups; ++step)
      gave_way |= run_sub_group((backward ? sub_groups - 1 - step : step) * lanes, backward);
  } while (gave_way || end_barrier());
}

void clcgen_give_way(void) {
  if (count > 1 && random_bits() % GIVES_WAY_ONE_IN == 0)
    wait_as(READY);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the names that models use.
uint __model_lane(void) { return item % lane_count(); }
uint __model_items(void) { return count; }
int __model_is_private(char *address) { return address >= stacks[0] && address < stacks[0] + sizeof stacks; }

uint64_t __model_exchange_at(uint64_t value, uint64_t site) {
  items[item].offer = value;
  items[item].site = site;
  wait_as(EXCHANGING);
  return items[item].partners;
}

uint64_t __model_exchange(uint64_t value) { return __model_exchange_at(value, 0); }

uint64_t __model_offered(uint lane) {
  bool took_part = lane < lane_count() && items[item].partners >> lane & 1;
  return took_part ? items[item - __model_lane() + lane].offered : JUNK * 0x0101010101010101ul;
}

void __model_sub_group_barrier(void) {
  note_barrier();
  __model_exchange(0);
}

uint __model_barrier_count(int predicate) {
  note_barrier();
  items[item].offer = predicate != 0;
  wait_as(AT_BARRIER);
  return items[item].offered;
}

void __model_barrier(void) { __model_barrier_count(0); }
// NOLINTEND(bugprone-reserved-identifier)

BUILTIN uint sub_group_shuffle(uint x, uint lane) {
  __model_exchange(x);
  return __model_offered(lane);
}
