// Stands in for NVIDIA's driver, under NVIDIA's own header. The command in MOCK_COMPILER turns the PTX on its input
// into the shared object `$0.so`.
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct CUctx_st {
  bool is_initialised, is_current;
};
struct CUfunc_st {
  void *module;
  void (*call)(void);
  bool is_timed;
};
struct CUevent_st {
  double milliseconds;
};
static struct CUctx_st primary;

static CUresult in_context(void) { return primary.is_current ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT; }

// NOLINTBEGIN(performance-no-int-to-ptr): device addresses are integers.
CUresult cuInit(unsigned flags) {
  primary.is_initialised = flags == 0 && !getenv("MOCK_NO_GPU");
  return primary.is_initialised ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
  *text = error == CUDA_ERROR_NO_DEVICE ? "no device" : "refused";
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  *device = 7 + ordinal;
  return primary.is_initialised ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

static CUresult on(CUdevice device) { return device == 7 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE; }

CUresult cuDeviceGetName(char *name, int bytes, CUdevice device) {
  (void)snprintf(name, bytes, "a mock GPU");
  return on(device);
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  *value = 1;
  return attribute == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT ? on(device) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  *context = &primary;
  return on(device);
}

CUresult cuCtxSetCurrent(CUcontext context) {
  primary.is_current = context == &primary;
  return in_context();
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values) {
  if (count != 2 || options[0] != CU_JIT_ERROR_LOG_BUFFER || options[1] != CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
    return CUDA_ERROR_INVALID_VALUE;
  static int loaded;
  char text[256];
  (void)snprintf(text, sizeof text, "sh -c \"$MOCK_COMPILER\" \"$MOCK_FOLDER/%d-%d\"", getpid(), ++loaded);
  // NOLINTNEXTLINE(bugprone-command-processor)
  FILE *compiler = popen(text, "w");
  if (!compiler)
    return CUDA_ERROR_OPERATING_SYSTEM;
  (void)fputs(image, compiler);
  (void)pclose(compiler);
  (void)snprintf(text, sizeof text, "%s/%d-%d.so", getenv("MOCK_FOLDER"), getpid(), loaded);
  // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): the test names the folder.
  *module = dlopen(text, RTLD_NOW);
  if (!*module)
    (void)snprintf(values[0], (size_t)values[1], "the compiler's log");
  return *module ? in_context() : CUDA_ERROR_INVALID_PTX;
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  *function = malloc(sizeof **function);
  **function = (struct CUfunc_st){module, (void (*)(void))dlsym(module, name), strcmp(name, "clcgen_timed") == 0};
  return (*function)->call ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  *address = (CUdeviceptr)aligned_alloc(256, bytes);
  return in_context();
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  memcpy((void *)to, from, bytes);
  return in_context();
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  memcpy(to, (void *)from, bytes);
  return in_context();
}
// NOLINTEND(performance-no-int-to-ptr)

CUresult cuLaunchKernel(CUfunction function, unsigned blocks, unsigned blocks_y, unsigned blocks_z, unsigned threads,
                        unsigned threads_y, unsigned threads_z, unsigned shared_bytes, CUstream stream,
                        void **parameters, void **extra) {
  if (blocks_y * blocks_z * threads_y * threads_z != 1 || blocks * threads == 0 || shared_bytes || stream || extra)
    return CUDA_ERROR_INVALID_VALUE;
  uint64_t *slots = dlsym(function->module, "parameters"), *thread = dlsym(function->module, "tid");
  uint64_t *block = dlsym(function->module, "ctaid");
  *(uint64_t *)dlsym(function->module, "ntid") = threads;
  slots[0] = *(CUdeviceptr *)parameters[0];
  slots[1] = function->is_timed ? *(unsigned *)parameters[1] : 0;
  for (*block = 0; *block < blocks; ++*block)
    for (*thread = 0; *thread < threads; ++*thread)
      function->call();
  return in_context();
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  *event = malloc(sizeof **event);
  return flags == CU_EVENT_DEFAULT ? in_context() : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuEventRecord(CUevent event, CUstream) {
  event->milliseconds = 1e3 * (double)clock() / CLOCKS_PER_SEC;
  return in_context();
}

CUresult cuEventSynchronize(CUevent) { return in_context(); }

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  *milliseconds = (float)(end->milliseconds - start->milliseconds);
  return in_context();
}
