// What probes, cases and models can call. This header is OpenCL C. It has no
// size_t, whose size is the target's.

void probe_failed(constant char *file, int line, constant char *condition);
#define expect(condition) ((condition) ? (void)0 : probe_failed(__FILE__, __LINE__, #condition))

ulong before_guard(ulong bytes);
ulong after_guard(void);
ulong shared_memory(void);

ulong __launch_global_size(uint dim);
ulong __launch_local_size(uint dim);
ulong __launch_offset(uint dim);
ulong __launch_group(uint dim);
ulong __launch_local_id(uint dim);
uint __launch_dimensions(void);
uint __launch_lanes(void);

int fence_holds(uint flags, int order, int scope);
int atomic_holds(int order, int scope);
int barrier_holds(uint flags, int scope);
int was_prefetched(ulong address);

void check_case(const private void *got, const private void *wanted, int kind, int bits, int lanes,
                constant char *what);

float __model_error(double exact, double ulp);
half __model_error_half(double exact, double ulp);
double __model_relative_error(double exact, double error);
double __model_absolute_error(double exact, double error);
float __model_flush(float x);
