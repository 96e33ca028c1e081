// Sollya fits only polynomials. This gives the denominator, with a constant term of 1, of the
// rational function that meets f at n Chebyshev points of [0, top], by Thiele's continued fraction.
// A fit of f times this denominator then gives the numerator.
procedure thiele_denominator(f, n, top, format) {
  var nodes, terms, term, upper, lower, next, rounded, i, j;
  nodes = [||];
  terms = [||];
  for i from 0 to n - 1 do {
    nodes[i] = round(top * (1 - cos(pi * (2 * i + 1) / (2 * n))) / 2, 40, RN);
    term = round(f(nodes[i]), 300, RN);
    for j from 0 to i - 1 do term = round((nodes[i] - nodes[j]) / (term - terms[j]), 300, RN);
    terms[i] = term;
  };
  upper = terms[n - 1];
  lower = 1;
  for i from n - 2 to 0 by -1 do {
    next = horner(terms[i] * upper + (x - nodes[i]) * lower);
    lower = upper;
    upper = next;
  };
  rounded = 0;
  for i from 0 to degree(lower) do
    rounded = rounded + round(coeff(lower, i) / coeff(lower, 0), format, RN) * x^i;
  return horner(rounded);
};
