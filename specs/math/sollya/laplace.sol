// Sollya is slow to bound erfc far out. There sqrt(pi) erfc(x) e^(x^2) lies between any two
// successive convergents of Laplace's continued fraction. This gives one as lower / upper.
procedure convergent(terms) {
  var upper, lower, next, k;
  upper = _x_;
  lower = 1;
  for k from terms to 1 by -1 do {
    next = horner(_x_ * upper + k / 2 * lower);
    lower = upper;
    upper = next;
  };
  return {.upper = upper, .lower = lower};
};
