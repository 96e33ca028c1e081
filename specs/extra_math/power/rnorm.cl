const gentype coordinates[] = {{name.list}};
gentype most = fabs(x);
#pragma unroll
for (int i = 1; i < {name.count}; ++i)
  most = fmax(most, fabs(coordinates[i]));
gentype inverse;
gentype scale = scale_towards_one(most, &inverse);

#if GENTYPE_BITS == 32 && {name.count} < 4
gentype sum = x * scale * (x * scale);
#pragma unroll
for (int i = 1; i < {name.count}; ++i)
  sum = fma(coordinates[i] * scale, coordinates[i] * scale, sum);
gentype estimate = fast_rsqrt(sum);
gentype error = fma(-sum * estimate, estimate, 1.0);
#else
// On top of a start that is no less than all the squares, each difference of
// two totals is exact, and so shows what the rounding lost.
gentype start = fma(4.0 * (most * scale), most * scale, 0.0);
gentype total = start, lost = -0.0;
#pragma unroll
for (int i = 0; i < {name.count}; ++i) {
  gentype side = coordinates[i] * scale, before = total;
  total = fma(side, side, before);
  lost += fma(side, side, before - total);
}
gentype sum = total - start;
gentype estimate = fast_rsqrt(sum);
gentype error = fma(-sum * estimate, estimate, 1.0);
error = fma(-lost * estimate, estimate, error);
#endif
gentype result = fma(0.5 * estimate, error, estimate) * scale;
// The Newton step fails at zero.
result = sum == 0.0 ? GENTYPE_INFINITY : result;
return most == GENTYPE_INFINITY ? 0.0 : result;
