// A runtime for probes that need a work-group: a thread for each work-item,
// real barriers, and the functions that the host library imports.
#include "harness.h"

#include <pthread.h>
#include <stdalign.h>
#include <string.h>

// Weak, because another target's body takes the place of each that it defines.
#define BUILTIN __attribute__((overloadable, weak))

enum { MAX_ITEMS = 128, STACK_BYTES = 1 << 18, SCRATCH_WORDS = 32, JUNK = 0x5b };

// The tag gives the name that OpenCL C mangles.
enum memory_scope { ANY_SCOPE };

// One dimension of a range, and the one work-group of it that runs.
typedef struct {
  size_t global_size, local_size, group, offset;
} Extent;

typedef struct {
  uint lanes, dimensions;
  Extent extents[3];
} Launch;

static const Launch LAUNCHES[] = {
    // A lone work-item.
    {32, 1, {{1, 1, 0, 0}}},
    // 13 work-items, left over at the end of a range of more than 2^32.
    {4, 1, {{(48ul << 27) + 13, 48, 1ul << 27, 5}}},
    // 35 sub-groups, which is more than the collectives' scratch memory holds.
    {1, 1, {{105, 35, 1, 1ul << 33}}},
    // 7 x 11, as sub-groups of 64 and 13.
    {64, 2, {{30, 7, 3, 100}, {22, 11, 1, 0}}},
    // 5 x 5 x 2, partial in y and z, as sub-groups of 32 and 18.
    {32, 3, {{15, 5, 2, 1}, {11, 6, 1, 20}, {11, 3, 3, 300}}},
};

static const Launch *launch;
static const Row *probes;
static pthread_barrier_t probe_barrier, group_barrier, sub_group_barriers[MAX_ITEMS];
static alignas(SLOT_BYTES) char memory[1 << 16];
static uint64_t slots[SCRATCH_WORDS];
static _Thread_local size_t item;

static Extent extent(uint dim) {
  return dim < 3 && dim < launch->dimensions ? launch->extents[dim] : (Extent){1, 1, 0, 0};
}
static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static size_t parts(size_t whole, size_t part) { return (whole + part - 1) / part; }
static size_t group_start(uint dim) { return extent(dim).group * extent(dim).local_size; }
static size_t group_size(uint dim) { return least(extent(dim).local_size, extent(dim).global_size - group_start(dim)); }
static size_t item_count(void) { return group_size(0) * group_size(1) * group_size(2); }
static size_t enqueued_count(void) { return extent(0).local_size * extent(1).local_size * extent(2).local_size; }
static size_t sub_group_count(void) { return parts(item_count(), launch->lanes); }
static size_t sub_group_size(size_t index) { return least(launch->lanes, item_count() - index * launch->lanes); }
static void wait_for_sub_group(void) { pthread_barrier_wait(&sub_group_barriers[item / launch->lanes]); }

static size_t local_id(uint dim) {
  size_t rest = item;
  for (uint lower = 0; lower < dim && lower < 3; ++lower)
    rest /= group_size(lower);
  return rest % group_size(dim);
}

size_t shared_memory(void) { return (size_t)memory; }
// NOLINTBEGIN(bugprone-reserved-identifier): bodies leave only such names as they are.
size_t __launch_global_size(uint dim) { return extent(dim).global_size; }
size_t __launch_local_size(uint dim) { return extent(dim).local_size; }
size_t __launch_offset(uint dim) { return extent(dim).offset; }
uint __launch_lanes(void) { return launch->lanes; }
// NOLINTEND(bugprone-reserved-identifier)

BUILTIN uint get_work_dim(void) { return launch->dimensions; }
BUILTIN size_t get_global_size(uint dim) { return extent(dim).global_size; }
BUILTIN size_t get_global_offset(uint dim) { return extent(dim).offset; }
BUILTIN size_t get_global_id(uint dim) { return extent(dim).offset + group_start(dim) + local_id(dim); }
BUILTIN size_t get_num_groups(uint dim) { return parts(extent(dim).global_size, extent(dim).local_size); }
BUILTIN size_t get_group_id(uint dim) { return extent(dim).group; }
BUILTIN size_t get_enqueued_local_size(uint dim) { return extent(dim).local_size; }
BUILTIN size_t get_local_size(uint dim) { return group_size(dim); }
BUILTIN size_t get_local_id(uint dim) { return local_id(dim); }
BUILTIN size_t get_local_linear_id(void) { return item; }

BUILTIN size_t get_global_linear_id(void) {
  size_t id = 0;
  for (uint dim = 3; dim-- > 0;)
    id = id * extent(dim).global_size + group_start(dim) + local_id(dim);
  return id;
}

BUILTIN uint get_max_sub_group_size(void) { return least(launch->lanes, enqueued_count()); }
BUILTIN uint get_num_sub_groups(void) { return sub_group_count(); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return parts(enqueued_count(), launch->lanes); }
BUILTIN uint get_sub_group_id(void) { return item / launch->lanes; }
BUILTIN uint get_sub_group_local_id(void) { return item % launch->lanes; }
BUILTIN uint get_sub_group_size(void) { return sub_group_size(item / launch->lanes); }

BUILTIN void barrier(uint) { pthread_barrier_wait(&group_barrier); }
BUILTIN void work_group_barrier(uint) { pthread_barrier_wait(&group_barrier); }
BUILTIN void work_group_barrier(uint, enum memory_scope) { pthread_barrier_wait(&group_barrier); }
BUILTIN void sub_group_barrier(uint) { wait_for_sub_group(); }
BUILTIN void sub_group_barrier(uint, enum memory_scope) { wait_for_sub_group(); }
BUILTIN size_t work_group_scratch(void) { return (size_t)slots; }

BUILTIN uint sub_group_shuffle(uint x, uint lane) {
  // Two buffers take turns, so one barrier keeps writers away from readers.
  static uint buffers[2][MAX_ITEMS];
  static _Thread_local uint turn;
  uint *offered = buffers[turn++ % 2];
  offered[item] = x;
  wait_for_sub_group();
  size_t index = item / launch->lanes;
  return lane < sub_group_size(index) ? offered[index * launch->lanes + lane] : JUNK * 0x01010101u;
}

static void prepare_for(const Overload *probe) {
  restart_watchdog();
  watch_call(probe, NULL);
  memset(memory, 0, sizeof memory);
  memset(slots, JUNK, sizeof slots);
}

// Each work-item's thread runs all the probes, since starting it takes longer than they do.
static void *run_item(void *index) {
  item = *(size_t *)index;
  for (int i = 0; i < probes->overload_count; ++i) {
    pthread_barrier_wait(&probe_barrier);
    if (item == 0)
      prepare_for(&probes->overloads[i]);
    pthread_barrier_wait(&probe_barrier);
    probes->overloads[i].call(NULL);
  }
  return NULL;
}

static void run_group(void) {
  pthread_barrier_init(&probe_barrier, NULL, item_count());
  pthread_barrier_init(&group_barrier, NULL, item_count());
  for (size_t i = 0; i < sub_group_count(); ++i)
    pthread_barrier_init(&sub_group_barriers[i], NULL, sub_group_size(i));

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_t threads[MAX_ITEMS];
  size_t indices[MAX_ITEMS], count = item_count();
  for (size_t i = 0; i < count; ++i) {
    indices[i] = i;
    if (pthread_create(&threads[i], &attributes, run_item, &indices[i]) != 0)
      abort();
  }
  for (size_t i = 0; i < count; ++i)
    pthread_join(threads[i], NULL);

  pthread_attr_destroy(&attributes);
  pthread_barrier_destroy(&probe_barrier);
  pthread_barrier_destroy(&group_barrier);
  for (size_t i = 0; i < sub_group_count(); ++i)
    pthread_barrier_destroy(&sub_group_barriers[i]);
}

void run_in_work_groups(const Row *row) {
  probes = row;
  for (launch = LAUNCHES; launch < LAUNCHES + sizeof LAUNCHES / sizeof *LAUNCHES; ++launch)
    run_group();
}
