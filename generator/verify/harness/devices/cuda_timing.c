// Prints how long a call takes on a busy GPU, beside a peer's function of the same name.
#include "cuda_driver.h"
#include "device.h"

// A kernel reads the same few inputs again and again, so that memory never holds it up.
enum { SAMPLES = 1024, THREADS = 256, BLOCKS_PER_MULTIPROCESSOR = 32, CALLS = 256, RUNS = 7, REDRAWS = 200 };

char frames[BLOCK][MAX_SLOTS][SLOT_BYTES];
static union {
  float f[SAMPLES];
  double d[SAMPLES];
  int32_t i[SAMPLES];
  int64_t l[SAMPLES];
} slots[MAX_SLOTS];
static DeviceAddress buffer;

static void draw(const char *kinds, int sample) {
  for (int s = 1; kinds[s]; ++s) {
    double real = 20 * drand48() - 10;
    int whole = 1 + (int)fabs(real);
    if (kinds[s] == 'f')
      slots[s].f[sample] = (float)real;
    else if (kinds[s] == 'd')
      slots[s].d[sample] = real;
    else if (kinds[s] == 'i')
      slots[s].i[sample] = whole;
    else
      slots[s].l[sample] = whole;
  }
}

static Handle kernel_of(const char *image) {
  Handle function = NULL;
  CUDA(cuModuleGetFunction, &function, load_ptx(image), "clcgen_timed");
  return function;
}

static void start(Handle kernel, unsigned blocks, unsigned calls) {
  void *parameters[] = {&buffer, &calls};
  CUDA(cuLaunchKernel, kernel, blocks, 1, 1, THREADS, 1, 1, 0, NULL, parameters, NULL);
}

// Inputs are drawn again while their results are not finite, which finds each function's domain.
static void choose_inputs(Handle kernel, const char *kinds) {
  srand48(1);
  for (int round = 0, drawn = 1; drawn > 0 && round < REDRAWS; ++round) {
    drawn = 0;
    for (int sample = 0; sample < SAMPLES; ++sample) {
      if (round == 0 || !isfinite(kinds[0] == 'f' ? slots[0].f[sample] : slots[0].d[sample])) {
        draw(kinds, sample);
        ++drawn;
      }
    }
    CUDA(cuMemcpyHtoD_v2, buffer, slots, sizeof slots);
    start(kernel, SAMPLES / THREADS, 1);
    CUDA(cuMemcpyDtoH_v2, slots, buffer, sizeof slots[0]);
  }
}

static double picoseconds(Handle kernel, unsigned blocks, const Handle *events) {
  float milliseconds = 0;
  CUDA(cuEventRecord, events[0], NULL);
  start(kernel, blocks, CALLS);
  CUDA(cuEventRecord, events[1], NULL);
  CUDA(cuEventSynchronize, events[1]);
  CUDA(cuEventElapsedTime, &milliseconds, events[0], events[1]);
  return milliseconds * 1e9 / ((double)blocks * THREADS * CALLS);
}

int main(void) {
  int multiprocessors = 0, compared = 0;
  CUDA(cuDeviceGetAttribute, &multiprocessors, MULTIPROCESSOR_COUNT, open_gpu());
  CUDA(cuMemAlloc_v2, &buffer, sizeof slots);
  Handle events[2];
  CUDA(cuEventCreate, &events[0], 0);
  CUDA(cuEventCreate, &events[1], 0);
  unsigned blocks = multiprocessors * BLOCKS_PER_MULTIPROCESSOR;
  double log_sum = 0;
  puts("| function | ours (ps a call) | peer's | ratio |\n|---|--:|--:|--:|");
  for (const Timed *each = timed; each->name; ++each) {
    Handle our_kernel = kernel_of(each->ours), peers_kernel = each->peers ? kernel_of(each->peers) : NULL;
    choose_inputs(our_kernel, each->kinds);
    double ours = INFINITY, peers = INFINITY;
    // By turns, so that both see the same clock speed.
    for (int run = 0; run < RUNS; ++run) {
      ours = fmin(ours, picoseconds(our_kernel, blocks, events));
      peers = peers_kernel ? fmin(peers, picoseconds(peers_kernel, blocks, events)) : peers;
    }
    if (peers_kernel) {
      printf("| %s | %.3f | %.3f | %.2f |\n", each->name, ours, peers, ours / peers);
      log_sum += log(ours / peers);
      ++compared;
    } else {
      printf("| %s | %.3f | | |\n", each->name, ours);
    }
  }
  if (compared > 0)
    printf("| geometric mean | | | %.2f |\n", exp(log_sum / compared));
  return 0;
}
