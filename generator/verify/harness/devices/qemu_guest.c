// Runs under the emulator. Reads `KERNEL ITEMS BYTES` and the frames, and writes the frames back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name;
  void (*call)(char *frames, int item);
} Kernel;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names for the ends of a section.
extern const Kernel __start_kernels[], __stop_kernels[];

int main(void) {
  static _Alignas(128) char frames[1 << 16];
  char line[128];
  while (fgets(line, sizeof line, stdin)) {
    char *rest = line + strcspn(line, " ");
    *rest++ = '\0';
    long items = strtol(rest, &rest, 10);
    size_t bytes = strtoul(rest, NULL, 10);
    const Kernel *kernel = __start_kernels;
    while (kernel < __stop_kernels && strcmp(kernel->name, line) != 0)
      ++kernel;
    if (kernel == __stop_kernels || bytes > sizeof frames || fread(frames, 1, bytes, stdin) != bytes)
      return 1;
    for (int item = 0; item < items; ++item)
      kernel->call(frames, item);
    if (fwrite(frames, 1, bytes, stdout) != bytes || fflush(stdout) != 0)
      return 1;
  }
  return 0;
}
