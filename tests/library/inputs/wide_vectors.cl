// A small group, so that a kernel may have every register.
#define KERNEL(NAME, CALL)                                                     \
  kernel __attribute__((reqd_work_group_size(64, 1, 1))) void NAME(            \
      global double16 *values, global int16 *integers) {                       \
    size_t i = get_local_id(0);                                                \
    values[i] = CALL;                                                          \
  }

KERNEL(wide_sin, sin(values[i]))
KERNEL(wide_sincos, sincos(values[i], &values[i + 64]))
KERNEL(wide_remquo, remquo(values[i], values[i + 64], &integers[i]))
