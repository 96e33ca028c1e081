// A float polynomial of degree n for f on [0, 1], which is 1 at 0 and rounds to `last` at 1.
procedure pinned_fit(f, n, last) {
  var basis, p, i;
  basis = [||];
  for i from 2 to n do basis = basis :. (x^i - x);
  p = horner(fpminimax(f, basis, [|SG...|], [2^-10; 1 - 2^-10], relative, 1 + (last - 1) * x));
  return horner(p + (round(coeff(p, 1), SG, RN) - coeff(p, 1)) * x);
};
