// Launches kernels on the first device of the installed OpenCL drivers.
#include "device.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_KERNELS = 256, TEXT_BYTES = 1 << 16 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem buffer;
static char text[TEXT_BYTES];

static void check(cl_int status, const char *what) {
  if (status != CL_SUCCESS) {
    printf("OpenCL cannot %s (error %d)\n", what, status);
    exit(1);
  }
}

static void find_device(void) {
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint count = 0;
  clGetPlatformIDs(MAX_PLATFORMS, platforms, &count);
  for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; ++i)
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS)
      return;
  puts("no driver offers one; install a driver, or name its .icd file in OCL_ICD_VENDORS");
  exit(1);
}

// Prints a line each: the name, what it does with subnormal floats, and its extensions.
void describe(void) {
  find_device();
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text, text, NULL), "name the device");
  puts(text);
  cl_device_fp_config floats = 0;
  check(clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL), "describe its floats");
  puts(floats & CL_FP_DENORM ? "keeps" : "flushes");
  check(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL), "list its extensions");
  puts(text);
}

static void build(const char *source) {
  cl_int status = CL_SUCCESS;
  find_device();
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "make a queue");
  buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof frames, NULL, &status);
  check(status, "make a buffer");
  program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "take the source");
  status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2 -w", NULL, NULL);
  if (status != CL_SUCCESS &&
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL) == CL_SUCCESS)
    puts(text);
  check(status, "build the kernels");
}

static cl_kernel kernel_named(const char *name) {
  static struct {
    const char *name;
    cl_kernel kernel;
  } made[MAX_KERNELS];
  int i = 0;
  while (i < MAX_KERNELS - 1 && made[i].name && strcmp(made[i].name, name) != 0)
    ++i;
  if (!made[i].name || strcmp(made[i].name, name) != 0) {
    cl_int status = CL_SUCCESS;
    made[i].name = name;
    made[i].kernel = clCreateKernel(program, name, &status);
    check(status, "make a kernel");
    check(clSetKernelArg(made[i].kernel, 0, sizeof(cl_mem), (const void *)&buffer), "pass the buffer");
  }
  return made[i].kernel;
}

void launch(const char *image, const char *kernel, int count) {
  if (!program)
    build(image);
  size_t items = count;
  check(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof frames, frames, 0, NULL, NULL), "write the inputs");
  check(clEnqueueNDRangeKernel(queue, kernel_named(kernel), 1, NULL, &items, NULL, 0, NULL, NULL), "run a kernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof frames, frames, 0, NULL, NULL), "read the results");
}
