// Runs one work-group of 10 x 4 whose sub-groups are tiles of 2 x 2, and
// prints the three sums that each work-item gets for 1 + its linear ID.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

#define BUILTIN __attribute__((overloadable))

enum { WIDTH = 10, HEIGHT = 4, ITEMS = WIDTH * HEIGHT, LANES = 4 };

int inclusive_sum(int x);
int exclusive_sum(int x);
int whole_sum(int x);

static pthread_barrier_t group;
static int sums[ITEMS][3];
static _Thread_local unsigned item;

BUILTIN size_t get_local_id(unsigned dim) { return (size_t[]){item % WIDTH, item / WIDTH, 0}[dim]; }
BUILTIN size_t get_local_size(unsigned dim) { return (size_t[]){WIDTH, HEIGHT, 1}[dim]; }
BUILTIN unsigned get_num_sub_groups(void) { return ITEMS / LANES; }
BUILTIN unsigned get_sub_group_size(void) { return LANES; }
BUILTIN unsigned get_max_sub_group_size(void) { return LANES; }
BUILTIN unsigned get_sub_group_id(void) { return (item / WIDTH / 2 * (WIDTH / 2)) + (item % WIDTH / 2); }
BUILTIN unsigned get_sub_group_local_id(void) { return (item / WIDTH % 2 * 2) + (item % 2); }

BUILTIN void barrier(unsigned flags) {
  (void)flags;
  pthread_barrier_wait(&group);
}

BUILTIN size_t work_group_scratch(void) {
  static uint64_t slots[32];
  return (size_t)slots;
}

// Every sub-group makes the same calls, so the group's barrier serves.
BUILTIN unsigned sub_group_shuffle(unsigned x, unsigned lane) {
  static unsigned offered[ITEMS / LANES][LANES];
  unsigned *const tile = offered[get_sub_group_id()];
  tile[get_sub_group_local_id()] = x;
  barrier(0);
  x = tile[lane % LANES];
  barrier(0);
  return x;
}

static void *run_item(void *row) {
  int *const results = row;
  item = (unsigned)((results - sums[0]) / 3);
  results[0] = inclusive_sum((int)item + 1);
  results[1] = exclusive_sum((int)item + 1);
  results[2] = whole_sum((int)item + 1);
  return NULL;
}

int main(void) {
  pthread_t threads[ITEMS];
  pthread_barrier_init(&group, NULL, ITEMS);
  for (int i = 0; i < ITEMS; ++i)
    pthread_create(&threads[i], NULL, run_item, sums[i]);
  for (int i = 0; i < ITEMS; ++i) {
    pthread_join(threads[i], NULL);
    printf("%d %d %d\n", sums[i][0], sums[i][1], sums[i][2]);
  }
}
