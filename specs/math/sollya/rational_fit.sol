// Sollya fits only polynomials. Scripts that need a quotient `execute` this file.
prec = 320!;
display = hexadecimal!;

procedure number(value) { return round(value, prec, RN); };

// The solution of a positive definite system, given as rows of [A | b]. Each unknown is rounded
// as it is found, so that those found later make up for it.
procedure solve_rounded(rows, bits) {
  var size, pivot, factor, row, known, sum, i, j, k;
  size = length(rows);
  for k from 0 to size - 2 do {
    pivot = rows[k];
    for i from k + 1 to size - 1 do {
      row = rows[i];
      factor = number(pivot[i] / pivot[k]);
      for j from i to size do row[j] = number(row[j] - factor * pivot[j]);
      rows[i] = row;
    };
  };
  known = [||];
  for i from size - 1 to 0 by -1 do {
    row = rows[i];
    sum = row[size];
    for j from i + 1 to size - 1 do sum = number(sum - row[j] * known[j - i - 1]);
    known = round(sum / row[i], bits, RN) .: known;
  };
  return known;
};

// p / q of degrees n and m with q(0) = 1, which keeps weight * (p / q - f) small at the points
// spread(t), for Chebyshev's t in (0, 1). This is Sanathanan and Koerner's iteration: linear least
// squares on f q - p, divided by the last q.
procedure rational_fit(f, weight, spread, n, m, bits) {
  var samples, sample, point, p, q, moments, sums, term, rows, row, unknowns, found, pass, i, j;
  samples = [||];
  for i from 1 to 64 do {
    point = D(spread((1 + cos(pi * (i - 1/2) / 64)) / 2));
    samples = [|point, number(f(point)), number(weight(point))|] .: samples;
  };
  // Each is [|1 if it is in q, its power|].
  unknowns = [||];
  for i from 0 to n do unknowns = unknowns :. [|0, i|];
  for i from 1 to m do unknowns = unknowns :. [|1, i|];

  q = 1;
  for pass from 1 to 4 do {
    moments = [||];
    for i from 0 to 2 do {
      sums = [||];
      for j from 0 to 2 * max(n, m) do sums = 0 .: sums;
      for sample in samples do {
        term = number((sample[2] / q(sample[0]))^2 * (-sample[1])^i);
        for j from 0 to 2 * max(n, m) do {
          sums[j] = number(sums[j] + term);
          term = number(term * sample[0]);
        };
      };
      moments = moments :. sums;
    };
    rows = [||];
    for i in unknowns do {
      row = [||];
      for j in unknowns do row = row :. moments[i[0] + j[0]][i[1] + j[1]];
      rows = rows :. (row :. -moments[i[0] + 1][i[1]]);
    };
    found = solve_rounded(rows, bits);
    p = 0;
    q = 1;
    for i from 0 to n do p = p + found[i] * _x_^i;
    for i from 1 to m do q = q + found[n + i] * _x_^i;
  };
  return {.p = p, .q = q};
};

// Prints both polynomials from the highest coefficient down, without q's constant 1.
procedure show(fit) {
  var i;
  for i from degree(fit.p) to 0 by -1 do print(coeff(fit.p, i));
  for i from degree(fit.q) to 1 by -1 do print(coeff(fit.q, i));
};
