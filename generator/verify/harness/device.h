// What the harness and a device's back end share.
#ifndef CLCGEN_DEVICE_H
#define CLCGEN_DEVICE_H

#include "harness.h"

// One for each work-item. A case uses them all as one.
extern char frames[BLOCK][MAX_SLOTS][SLOT_BYTES];

// Runs a kernel of the image over `count` work-items. A process has one image.
// On a failure, it prints why and exits.
void launch(const char *image, const char *kernel, int count);

// Whether the device may take one of these floats for zero.
bool may_flush(const char *floats, int lanes);
void check_case(const char *got, const char *wanted, Kind kind, int bits, int lanes, const char *what);

#endif
