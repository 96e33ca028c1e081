// What the models of a target's instructions can use, beside probe.h. This
// header is OpenCL C.

#define MODEL(name, result, ...) NUMBERED_MODEL(__COUNTER__, name, result, __VA_ARGS__)
#define NUMBERED_MODEL(number, ...) NAMED_MODEL(number, __VA_ARGS__)
#define NAMED_MODEL(number, name, result, ...)                                                                         \
  result model_##number(__VA_ARGS__) __asm("model:" name);                                                             \
  result model_##number(__VA_ARGS__)
#define MODELS_VARIABLE(name) __asm("model:" name) __attribute__((weak))
#define NEEDS_MODELS(prefix)                                                                                           \
  MODEL(prefix "*", void, void) {}

uint __launch_number(void);
uint __model_lane(void);
ulong __model_exchange(ulong value);
ulong __model_exchange_at(ulong value, ulong site);
#define __model_exchange_here(value) __model_exchange_at(value, (ulong)__builtin_return_address(0))
ulong __model_offered(uint lane);
void __model_sub_group_barrier(void);
void __model_barrier(void);
uint __model_barrier_count(int predicate);
uint __model_items(void);

void __model_fence(uint flags, memory_order order, memory_scope scope);
void __model_atomic(memory_order order, memory_scope scope);
void __model_prefetch(ulong address, ulong line_bytes);

int __model_is_local(ulong address);
int __model_is_private(ulong address);
double __model_two_over_pi(int start, int bits);
int __model_contains(constant char *text, constant char *part);
