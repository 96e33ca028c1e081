// Needs bound.sol.

// Fits an odd or even f on [0, top] with `leading` and every second degree from `lowest` on, one for
// each format. Prints those coefficients from the highest down, and proves the error.
procedure fit_series(f, leading, lowest, formats, top, mode, limit) {
  var degrees, p, i;
  degrees = [||];
  for i from 0 to length(formats) - 1 do degrees = degrees :. (lowest + 2 * i);
  p = fpminimax(f, degrees, formats, [2^-20; top], mode, leading);
  for i from degree(p) to lowest by -2 do print(coeff(p, i));
  prove(p, f, [0; top], mode, limit);
};
