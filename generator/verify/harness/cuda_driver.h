// As much of CUDA's driver API as the checks use. It is found when they run, so no toolkit is needed to build them.
#ifndef CLCGEN_CUDA_DRIVER_H
#define CLCGEN_CUDA_DRIVER_H

#include <stddef.h>
#include <stdint.h>

typedef void *Handle;
typedef uint64_t DeviceAddress;
enum { JIT_ERROR_LOG = 5, JIT_ERROR_LOG_BYTES = 6, MULTIPROCESSOR_COUNT = 16 };

int cuInit(unsigned flags);
int cuGetErrorString(int status, const char **text);
int cuDeviceGet(int *device, int ordinal);
int cuDeviceGetName(char *name, int bytes, int device);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDevicePrimaryCtxRetain(Handle *context, int device);
int cuCtxSetCurrent(Handle context);
int cuModuleLoadDataEx(Handle *module, const void *image, unsigned count, int *options, void **values);
int cuModuleGetFunction(Handle *function, Handle module, const char *name);
int cuMemAlloc_v2(DeviceAddress *address, size_t bytes);
int cuMemcpyHtoD_v2(DeviceAddress to, const void *from, size_t bytes);
int cuMemcpyDtoH_v2(void *to, DeviceAddress from, size_t bytes);
int cuLaunchKernel(Handle function, unsigned blocks_x, unsigned blocks_y, unsigned blocks_z, unsigned threads_x,
                   unsigned threads_y, unsigned threads_z, unsigned shared_bytes, Handle stream, void **parameters,
                   void **extra);
int cuEventCreate(Handle *event, unsigned flags);
int cuEventRecord(Handle event, Handle stream);
int cuEventSynchronize(Handle event);
int cuEventElapsedTime(float *milliseconds, Handle start, Handle end);

// Each of these prints why and exits, if it fails.
#define CUDA_STATUS(name, ...) ((typeof(name) *)cuda_function(#name))(__VA_ARGS__)
#define CUDA(name, ...) check_cuda(CUDA_STATUS(name, __VA_ARGS__), #name)
void *cuda_function(const char *name);
void check_cuda(int status, const char *name);
// Makes the first GPU current, and gives its number.
int open_gpu(void);
Handle load_ptx(const char *text);

// One function to time. The images are PTX with the kernel `clcgen_timed`.
typedef struct {
  const char *name, *ours, *peers;
  // For the result and each parameter: `f`, `d`, `i`, `l`, or `-` for an output.
  const char *kinds;
} Timed;
// Ends with one that has no name.
extern const Timed timed[];

#endif
