// Usage: kernel_timing float|float4
// Reads lines of `FUNCTION ARGUMENTS X_LOW X_HIGH Y_LOW Y_HIGH`. For each, prints the processor's time to build a
// kernel with one call, in ms, and to run it, in ns for each element.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ELEMENTS = 1 << 18, GROUP = 64, RUNS = 9 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static void check(cl_int result, const char *what) {
  if (result != CL_SUCCESS) {
    fprintf(stderr, "OpenCL cannot %s (error %d)\n", what, result);
    exit(1);
  }
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static void open_device(void) {
  cl_platform_id platform = NULL;
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "make a queue");
}

static cl_mem random_buffer(double low, double high) {
  static float values[ELEMENTS];
  for (int i = 0; i < ELEMENTS; ++i)
    values[i] = low + (high - low) * drand48();
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &status);
  check(status, "make a buffer");
  return buffer;
}

static double launch(cl_kernel kernel, size_t items) {
  double start = seconds();
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &(size_t){GROUP}, 0, NULL, NULL), "run a kernel");
  check(clFinish(queue), "finish");
  return seconds() - start;
}

static void measure(const char *type, const char *name, bool takes_two, const cl_mem buffers[3]) {
  char source[512];
  snprintf(source, sizeof source,
           "typedef %s T; kernel void call(global const T *x, global const T *y, global T *result) {"
           "  size_t i = get_global_id(0); result[i] = %s(x[i]%s); }",
           type, name, takes_two ? ", y[i]" : "");
  double start = seconds();
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, &status);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "build a kernel");
  cl_kernel kernel = clCreateKernel(program, "call", &status);
  check(status, "make a kernel");
  for (int i = 0; i < 3; ++i)
    check(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffers[i]), "pass a buffer");
  // llvmpipe makes the machine code at the first launch.
  launch(kernel, GROUP);
  double build = seconds() - start, best = 1e9;
  for (int run = 0; run < RUNS; ++run) {
    double time = launch(kernel, ELEMENTS / (strcmp(type, "float4") == 0 ? 4 : 1));
    best = time < best ? time : best;
  }
  printf("%s %f %f\n", name, build * 1e3, best * 1e9 / ELEMENTS);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

int main(int count, char **arguments) {
  if (count != 2)
    return 2;
  double start = seconds();
  open_device();
  printf("start-up %f 0\n", (seconds() - start) * 1e3);
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    char *rest = line + strcspn(line, " ");
    *rest++ = '\0';
    double numbers[5];
    for (int i = 0; i < 5; ++i)
      numbers[i] = strtod(rest, &rest);
    cl_mem buffers[] = {random_buffer(numbers[1], numbers[2]), random_buffer(numbers[3], numbers[4]),
                        random_buffer(0, 0)};
    measure(arguments[1], line, numbers[0] == 2, buffers);
    for (int i = 0; i < 3; ++i)
      clReleaseMemObject(buffers[i]);
  }
  return 0;
}
