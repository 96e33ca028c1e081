// Gathers every second vector into local memory, and scatters them to every third place.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { COUNT = 50, WORDS = COUNT * 3 * 4 };

static const char *source = "kernel void copy(global const int4 *from, global int4 *to) {"
                            "  local int4 held[50];"
                            "  event_t event = async_work_group_strided_copy(held, from, 50, 2, 0);"
                            "  wait_group_events(1, &event);"
                            "  event = async_work_group_strided_copy(to, held, 50, 3, 0);"
                            "  wait_group_events(1, &event);"
                            "}";

int main(void) {
  int from[WORDS], to[WORDS] = {0};
  for (int i = 0; i < WORDS; ++i)
    from[i] = i + 1;
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "copy", NULL);
  cl_mem buffers[] = {clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof from, from, NULL),
                      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof to, to, NULL)};
  for (int i = 0; i < 2; ++i)
    clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffers[i]);
  const size_t group[] = {3, 2, 2};
  clEnqueueNDRangeKernel(queue, kernel, 3, NULL, group, group, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffers[1], CL_TRUE, 0, sizeof to, to, 0, NULL, NULL);

  int wrong = 0;
  for (int i = 0; i < WORDS; ++i)
    wrong += to[i] != (i % 12 < 4 ? from[i / 12 * 8 + i % 12] : 0);
  printf("%d of %d words are wrong\n", wrong, WORDS);
  return 0;
}
