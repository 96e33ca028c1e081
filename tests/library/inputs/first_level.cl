#include <clc/internal/clc.h>
#include <clc/math/clc_ceil.h>
#include <clc/math/clc_exp.h>
#include <clc/math/clc_floor.h>
#include <clc/math/clc_fma.h>
#include <clc/math/clc_rint.h>
#include <clc/math/clc_round.h>
#include <clc/math/clc_trunc.h>

void compute(float one, double near_one, float tie, private double *out) {
  out[0] = __clc_exp((float8)one).s7;
  out[1] = __clc_fma(near_one, near_one, 1 - 2 * near_one);
  out[2] = __clc_rint(tie);
  out[3] = __clc_trunc((float4)tie).w;
  out[4] = __clc_floor((double)tie);
  out[5] = __clc_ceil(tie);
  out[6] = __clc_round(tie);
}
