// Prints a proven bound on the error of the polynomial p against f, then the limit that the script
// claims for it. tests/coefficients compares the two. Rounding errors in a body are not part of it.
procedure prove(p, f, domain, mode, limit) {
  prove_in_pieces(p, f, [|inf(domain), sup(domain)|], mode, limit);
};

// The same between each pair of neighbouring ends, for an f that Sollya cannot take in one piece.
procedure prove_in_pieces(p, f, ends, mode, limit) {
  var worst, callers_precision, callers_points, i;
  callers_precision = prec;
  callers_points = points;
  prec = max(165, 64 - floor(log2(limit)))!;
  // These only guide the search for the bound, which is then proved.
  points = 40!;
  worst = 0;
  for i from 1 to length(ends) - 1 do
    worst = max(worst, sup(supnorm(p, f, [ends[i - 1]; ends[i]], mode, 2^-6)));
  prec = callers_precision!;
  points = callers_points!;
  print("supnorm", round(worst, 8, RU), "<=", round(limit, 8, RD));
};

// The relative error of a number, such as the sum of a constant's pieces.
procedure prove_constant(value, exact, limit) { prove(value, exact, [0; 1], relative, limit); };
