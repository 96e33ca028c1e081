gentype result = powr(fabs(x), y);
if (__builtin_expect(any_true(!(x > 0.0) || result != result), 0)) {
  rgentype integer = rint(y) == y;
  rgentype odd = integer && rint(0.5 * y) != 0.5 * y;
  result = fabs(x) == 1.0 || y == 0.0 ? 1.0 : result;
  // Mesa 22.3 can miscompile a choice made after copysign.
  result = copysign(result, odd ? x : result);
  // Only a finite negative number grows when it is halved.
  result = !integer && 0.5 * x > x ? GENTYPE_NAN : result;
}
return result;
