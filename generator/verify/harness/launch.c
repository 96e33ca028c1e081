// The ranges that work-group probes run in, and the work-item functions that a
// library may import.
#include "harness.h"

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
    {64, 1, {{(48ul << 27) + 13, 48, 1ul << 27, 5}}},
    // 35 sub-groups, which is more than the collectives' scratch memory holds.
    {1, 1, {{105, 35, 1, 1ul << 33}}},
    // 7 x 11, as sub-groups of 64 and 13.
    {64, 2, {{30, 7, 3, 100}, {22, 11, 1, 0}}},
    // 5 x 5 x 2, partial in y and z, as sub-groups of 32 and 18.
    {32, 3, {{15, 5, 2, 1}, {11, 6, 1, 20}, {11, 3, 3, 300}}},
    // Whole work-groups, in which no two figures are alike.
    {32, 3, {{30, 5, 2, 7}, {21, 3, 1, 20}, {32, 4, 6, 300}}},
    // The last work-group of a range of more than 2^32, as sub-groups of 32 and 1.
    {32, 1, {{33ul << 28, 33, (1ul << 28) - 1, 1ul << 33}}},
    // Only the runtime can tell that this has two dimensions.
    {32, 2, {{64, 32, 0, 0}, {1, 1, 0, 9}}},
    {32, 2, {{6, 2, 1, 0}, {2, 1, 1, 0}}},
    {32, 3, {{1, 1, 0, 0}, {1, 1, 0, 0}, {2, 2, 0, 0}}},
    // The largest work-group.
    {32, 1, {{MAX_ITEMS, MAX_ITEMS, 0, 0}}},
    // The last has sub-groups that run down the columns, as a runtime may choose.
    {4, 2, {{7, 7, 0, 0}, {6, 6, 0, 0}}},
};
enum { LAUNCH_COUNT = sizeof LAUNCHES / sizeof *LAUNCHES };

static const Launch *launch = LAUNCHES;

static Extent extent(uint dim) {
  return dim < 3 && dim < launch->dimensions ? launch->extents[dim] : (Extent){1, 1, 0, 0};
}
static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static size_t parts(size_t whole, size_t part) { return (whole + part - 1) / part; }
static size_t group_start(uint dim) { return extent(dim).group * extent(dim).local_size; }
static size_t group_size(uint dim) { return least(extent(dim).local_size, extent(dim).global_size - group_start(dim)); }
static size_t enqueued_count(void) { return extent(0).local_size * extent(1).local_size * extent(2).local_size; }

size_t item_count(void) { return group_size(0) * group_size(1) * group_size(2); }
size_t lane_count(void) { return launch->lanes; }

bool choose_launch(size_t number) {
  bool exists = number < LAUNCH_COUNT;
  launch = &LAUNCHES[exists ? number : 0];
  return exists;
}

bool is_by_columns(void) { return launch == &LAUNCHES[LAUNCH_COUNT - 1]; }

static size_t linear_id(void) {
  return is_by_columns() ? item % group_size(1) * group_size(0) + item / group_size(1) : item;
}

static size_t local_id(uint dim) {
  size_t rest = linear_id();
  for (uint lower = 0; lower < dim && lower < 3; ++lower)
    rest /= group_size(lower);
  return rest % group_size(dim);
}

// NOLINTBEGIN(bugprone-reserved-identifier): bodies leave only such names as they are.
size_t __launch_global_size(uint dim) { return extent(dim).global_size; }
size_t __launch_local_size(uint dim) { return extent(dim).local_size; }
size_t __launch_offset(uint dim) { return extent(dim).offset; }
size_t __launch_group(uint dim) { return extent(dim).group; }
size_t __launch_local_id(uint dim) { return local_id(dim); }
uint __launch_dimensions(void) { return launch->dimensions; }
uint __launch_lanes(void) { return launch->lanes; }
uint __launch_number(void) { return launch - LAUNCHES; }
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
BUILTIN size_t get_local_linear_id(void) { return linear_id(); }

BUILTIN size_t get_global_linear_id(void) {
  size_t id = 0;
  for (uint dim = 3; dim-- > 0;)
    id = id * extent(dim).global_size + group_start(dim) + local_id(dim);
  return id;
}

BUILTIN uint get_max_sub_group_size(void) { return least(launch->lanes, enqueued_count()); }
BUILTIN uint get_num_sub_groups(void) { return parts(item_count(), launch->lanes); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return parts(enqueued_count(), launch->lanes); }
BUILTIN uint get_sub_group_id(void) { return item / launch->lanes; }
BUILTIN uint get_sub_group_local_id(void) { return item % launch->lanes; }
BUILTIN uint get_sub_group_size(void) { return least(launch->lanes, item_count() - (item - item % launch->lanes)); }
