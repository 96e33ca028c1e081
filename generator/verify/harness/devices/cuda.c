// Launches kernels on the first GPU of NVIDIA's driver.
#include "cuda_driver.h"
#include "device.h"

#include <dlfcn.h>

enum { TEXT_BYTES = 1 << 14 };

void *cuda_function(const char *name) {
  static void *driver;
  driver = driver ? driver : dlopen("libcuda.so.1", RTLD_NOW);
  void *function = driver ? dlsym(driver, name) : NULL;
  if (!function) {
    printf("%s; install NVIDIA's driver\n", dlerror());
    exit(1);
  }
  return function;
}

void check_cuda(int status, const char *name) {
  if (status != 0) {
    const char *text = NULL;
    CUDA_STATUS(cuGetErrorString, status, &text);
    printf("%s fails: %s (error %d)\n", name, text ? text : "unknown", status);
    exit(1);
  }
}

static int first_gpu(void) {
  int device = 0;
  CUDA(cuInit, 0);
  CUDA(cuDeviceGet, &device, 0);
  return device;
}

void describe(void) {
  char name[256];
  CUDA(cuDeviceGetName, name, sizeof name, first_gpu());
  puts(name);
}

int open_gpu(void) {
  int device = first_gpu();
  Handle context = NULL;
  CUDA(cuDevicePrimaryCtxRetain, &context, device);
  CUDA(cuCtxSetCurrent, context);
  return device;
}

Handle load_ptx(const char *text) {
  static char log[TEXT_BYTES];
  int options[] = {JIT_ERROR_LOG, JIT_ERROR_LOG_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the API takes the size so.
  void *values[] = {log, (void *)sizeof log};
  Handle module = NULL;
  int status = CUDA_STATUS(cuModuleLoadDataEx, &module, text, 2, options, values);
  if (status != 0)
    puts(log);
  check_cuda(status, "cuModuleLoadDataEx");
  return module;
}

void launch(const char *image, const char *kernel, int count) {
  static Handle module;
  static DeviceAddress buffer;
  if (!module) {
    open_gpu();
    module = load_ptx(image);
    CUDA(cuMemAlloc_v2, &buffer, sizeof frames);
  }
  Handle function = NULL;
  void *parameters[] = {&buffer};
  CUDA(cuModuleGetFunction, &function, module, kernel);
  CUDA(cuMemcpyHtoD_v2, buffer, frames, sizeof frames);
  CUDA(cuLaunchKernel, function, 1, 1, 1, count, 1, 1, 0, NULL, parameters, NULL);
  // This waits for the kernel, and reports its fault.
  CUDA(cuMemcpyDtoH_v2, frames, buffer, sizeof frames);
}
