// What the fences, atomics and barriers that a work-item has run guarantee, in
// OpenCL's terms. No value could show this on one processor.
#include "harness.h"

#include <string.h>

enum { LOCAL, GLOBAL, IMAGE, MEMORIES, MAX_PREFETCHES = 256 };
// The values of memory_order and memory_scope.
enum { RELAXED, ACQUIRE = 2, RELEASE, ACQ_REL, SEQ_CST };
enum { WORK_ITEM, WORK_GROUP, DEVICE, ALL_DEVICES, SUB_GROUP };

// For each memory, the breadth of the widest scope. 0 is none.
typedef struct {
  int of[MEMORIES];
} Reach;

typedef struct {
  Reach released, acquired, sequenced;
} Guarantee;

// A release counts before an atomic or a barrier, and an acquire after it.
typedef struct {
  Guarantee so_far, at_atomic, since_barrier;
  // What each barrier has had on both sides, but for the last one's acquire.
  Reach around_barriers;
  int atomic_breadth;
  bool has_barrier;
} Accesses;

static Accesses accesses[MAX_ITEMS];
static struct {
  uint64_t start, end;
} prefetches[MAX_PREFETCHES];
static size_t prefetch_count;

static int breadth(int scope) {
  return scope == WORK_ITEM ? 1 : scope == SUB_GROUP ? 2 : scope <= ALL_DEVICES ? scope + 2 : 0;
}

static bool releases(int order) { return order >= RELEASE; }
static bool acquires(int order) { return order == ACQUIRE || order >= ACQ_REL; }

static void widen(Guarantee *guarantee, uint flags, int order, int scope) {
  Reach *const reaches[] = {&guarantee->released, &guarantee->acquired, &guarantee->sequenced};
  const bool applies[] = {releases(order), acquires(order), order == SEQ_CST};
  for (int i = 0; i < 3; ++i)
    for (int memory = 0; applies[i] && memory < MEMORIES; ++memory)
      if (flags >> memory & 1 && reaches[i]->of[memory] < breadth(scope))
        reaches[i]->of[memory] = breadth(scope);
}

static bool covers(const Reach *reach, uint flags, int scope) {
  for (int memory = 0; memory < MEMORIES; ++memory) {
    // Nothing beyond the work-group sees local memory.
    int needed = memory == LOCAL && breadth(scope) > breadth(WORK_GROUP) ? breadth(WORK_GROUP) : breadth(scope);
    if (flags >> memory & 1 && reach->of[memory] < needed)
      return false;
  }
  return true;
}

static bool meets(const Guarantee *before, const Guarantee *after, uint flags, int order, int scope) {
  return (!releases(order) || covers(&before->released, flags, scope)) &&
         (!acquires(order) || covers(&after->acquired, flags, scope)) &&
         (order != SEQ_CST || covers(&before->sequenced, flags, scope));
}

static Reach common(Reach a, Reach b) {
  for (int memory = 0; memory < MEMORIES; ++memory)
    a.of[memory] = a.of[memory] < b.of[memory] ? a.of[memory] : b.of[memory];
  return a;
}

static Reach around_each_barrier(const Accesses *mine) {
  return common(mine->around_barriers, mine->since_barrier.acquired);
}

void note_barrier(void) {
  Accesses *mine = &accesses[item];
  Reach released = mine->since_barrier.released;
  mine->around_barriers = mine->has_barrier ? common(around_each_barrier(mine), released) : released;
  mine->since_barrier = (Guarantee){0};
  mine->has_barrier = true;
}

void forget_accesses(void) {
  accesses[item] = (Accesses){0};
  prefetch_count = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the names that models use.
void __model_fence(uint flags, int order, int scope) {
  widen(&accesses[item].so_far, flags, order, scope);
  widen(&accesses[item].since_barrier, flags, order, scope);
}

void __model_atomic(int order, int scope) {
  accesses[item].at_atomic = accesses[item].so_far;
  accesses[item].so_far.acquired = (Reach){0};
  widen(&accesses[item].at_atomic, ~0u, order, scope);
  widen(&accesses[item].so_far, ~0u, acquires(order) ? ACQUIRE : RELAXED, scope);
  accesses[item].atomic_breadth = breadth(scope);
  clcgen_give_way();
}

void __model_prefetch(uint64_t address, uint64_t line_bytes) {
  size_t next = prefetch_count++ % MAX_PREFETCHES;
  prefetches[next].start = address / line_bytes * line_bytes;
  prefetches[next].end = prefetches[next].start + line_bytes;
}

int __model_contains(const char *text, const char *part) { return strstr(text, part) != NULL; }
// NOLINTEND(bugprone-reserved-identifier)

// LLVM's own meanings, for a target that has no model of them.
void clcgen_fence(const char *scope, int order, const char *) {
  __model_fence(~0u, order, *scope ? WORK_ITEM : ALL_DEVICES);
}

void clcgen_atomic(const char *scope, int order, const char *) {
  __model_atomic(order, *scope ? WORK_ITEM : ALL_DEVICES);
}

// A store reads nothing, so even a sequentially consistent one has nothing to acquire.
void clcgen_atomic_store(const char *scope, int order, const char *metadata) {
  clcgen_atomic(scope, order, metadata);
  __model_fence(~0u, ACQUIRE, ALL_DEVICES);
}

void clcgen_prefetch(uint64_t address) { __model_prefetch(address, 64); }

// Each of these judges what has run since the last of them.

static bool forget_with(bool verdict) {
  forget_accesses();
  return verdict;
}

int fence_holds(uint flags, int order, int scope) {
  const Accesses *mine = &accesses[item];
  return forget_with(meets(&mine->so_far, &mine->so_far, flags, order, scope));
}

int atomic_holds(int order, int scope) {
  const Accesses *mine = &accesses[item];
  return forget_with(mine->atomic_breadth >= breadth(scope) &&
                     meets(&mine->at_atomic, &mine->so_far, 1 << LOCAL | 1 << GLOBAL, order, scope));
}

int barrier_holds(uint flags, int scope) {
  const Accesses *mine = &accesses[item];
  Reach reach = around_each_barrier(mine);
  return forget_with(mine->has_barrier && covers(&reach, flags, scope));
}

int was_prefetched(uint64_t address) {
  for (size_t i = 0; i < prefetch_count && i < MAX_PREFETCHES; ++i)
    if (prefetches[i].start <= address && address < prefetches[i].end)
      return true;
  return false;
}

// A runtime's barriers guarantee just what they are asked for.
static void fenced(void (*wait)(void), uint flags, int scope) {
  __model_fence(flags, RELEASE, scope);
  wait();
  __model_fence(flags, ACQUIRE, scope);
}

// The tag gives the name that OpenCL C mangles.
enum memory_scope { ANY_SCOPE };

BUILTIN void barrier(uint flags) { fenced(__model_barrier, flags, WORK_GROUP); }
BUILTIN void work_group_barrier(uint flags) { fenced(__model_barrier, flags, WORK_GROUP); }
BUILTIN void work_group_barrier(uint flags, enum memory_scope scope) { fenced(__model_barrier, flags, scope); }
BUILTIN void sub_group_barrier(uint flags) { fenced(__model_sub_group_barrier, flags, SUB_GROUP); }
BUILTIN void sub_group_barrier(uint flags, enum memory_scope scope) { fenced(__model_sub_group_barrier, flags, scope); }
