#include <stdio.h>

void compute(float one, double near_one, float tie, double *out);

int main(void) {
  double out[7];
  compute(1, 1 + 0x1p-52, -2.5F, out);
  printf("%a %a %g %g %g %g %g\n", out[0], out[1], out[2], out[3], out[4], out[5], out[6]);
}
