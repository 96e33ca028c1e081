// Launches kernels in a program of another architecture, which qemu_guest.c is the rest of.
#include "device.h"

#include <sys/socket.h>
#include <unistd.h>

#ifndef EMULATOR
#define EMULATOR "qemu"
#endif

static int start_guest(const char *path) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    abort();
  if (fork() == 0) {
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execlp(EMULATOR, EMULATOR, path, NULL);
    _exit(1);
  }
  close(ends[1]);
  return ends[0];
}

void launch(const char *image, const char *kernel, int count) {
  static int guest = -1;
  if (guest < 0)
    guest = start_guest(image);
  if (dprintf(guest, "%s %d %zu\n", kernel, count, sizeof frames) < 0 ||
      send(guest, frames, sizeof frames, MSG_NOSIGNAL) != sizeof frames ||
      recv(guest, frames, sizeof frames, MSG_WAITALL) != sizeof frames) {
    begin_failure(running_overload());
    printf("crashes under " EMULATOR);
    end_failure();
  }
}
