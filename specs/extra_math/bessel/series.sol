// Sollya has no Bessel functions. These are their series for an order n of 0 or 1, as polynomials.
prec = 200!;
points = 60!;
display = hexadecimal!;
execute("../../math/sollya/bound.sol");
execute("../../math/sollya/models.sol");

euler_gamma = 0.5772156649015328606065120900824024310421593359399;

procedure number(value) { return round(value, prec, RN); };

// In s = x^2, for x up to top. With a sign of -1, J(x) is x^n first(s), and with 1, I(x) is.
// Y(x) is x^n (2 / pi log(x) first(s) + second(s)) - 2 n / (pi x).
procedure ascending(n, sign, top) {
  var first, second, term, digammas, accuracy, k;
  // The first zeros are needed to twice a double's bits.
  if top < 10 then accuracy = 124 else accuracy = 80;
  first = 0;
  second = 0;
  term = 2^-n;
  digammas = n - 2 * euler_gamma;
  k = 0;
  while abs(term) * top^(2 * k) > 2^-accuracy do {
    first = first + term * _x_^k;
    second = second - number(term * (digammas + 2 * log(2)) / pi) * _x_^k;
    k = k + 1;
    term = number(sign * term / (4 * k * (k + n)));
    digammas = number(digammas + 1 / k + 1 / (k + n));
  };
  return {.first = horner(first), .second = horner(second)};
};

procedure bessel_y(n, top) {
  var series;
  series = ascending(n, -1, top);
  return _x_^n * (2 / pi * log(_x_) * substitute(series.first, _x_^2) + substitute(series.second, _x_^2)) - 2 * n / (pi * _x_);
};

// Hankel's series in t = 1 / x, to 2^-60 from x = 24 on. With the angle a = x - (2 n + 1) pi / 4,
// J(x) + i Y(x) is sqrt(2 t / pi) (even + i odd) e^(i a). I(x) is sqrt(t / (2 pi)) e^x modified.
procedure asymptotic(n) {
  var even, odd, modified, term, k;
  even = 0;
  odd = 0;
  modified = 0;
  term = 1;
  for k from 0 to 26 do {
    if mod(k, 2) == 0 then even = even + (-1)^(k / 2) * term * _x_^k else odd = odd + (-1)^((k - 1) / 2) * term * _x_^k;
    modified = modified + (-1)^k * term * _x_^k;
    term = number(term * (4 * n^2 - (2 * k + 1)^2) / (8 * (k + 1)));
  };
  return {.even = horner(even), .odd = horner(odd), .modified = horner(modified)};
};

// The zero of f near the guess, by the secant method.
procedure zero_of(f, guess) {
  var last, last_value, value, step;
  last = guess + 2^-10;
  last_value = number(f(last));
  step = 1;
  while abs(step) > 2^-90 do {
    value = number(f(guess));
    step = number(value * (guess - last) / (value - last_value));
    last = guess;
    last_value = value;
    guess = number(guess - step);
  };
  return guess;
};

// Prints c as a head and a tail.
procedure show_pair(c, bits) {
  var leading, rest;
  leading = round(c, bits, RN);
  rest = round(c - leading, bits, RN);
  print(leading);
  print(rest);
};

// The polynomial of degree n that meets f at Chebyshev's points, which is all but the best. Each coefficient
// is rounded in turn from the highest, and a multiple of Chebyshev's polynomial takes up the difference.
procedure chebyshev_fit(f, n, domain, bits) {
  var nodes, values, p, t, basis, i;
  nodes = [||];
  values = [||];
  for i from 0 to n do {
    t = round(mid(domain) + (sup(domain) - inf(domain)) / 2 * cos(pi * (i + 1/2) / (n + 1)), 20, RN);
    nodes = t .: nodes;
    values = number(f(t)) .: values;
  };
  p = roundcoefficients(interpolate(nodes, values), [|prec...|]);
  t = horner((_x_ - mid(domain)) * number(2 / (sup(domain) - inf(domain))));
  basis = [|1, t|];
  for i from 2 to n do basis = basis :. horner(2 * t * basis[i - 1] - basis[i - 2]);
  for i from n to 0 by -1 do
    p = horner(p + number((round(coeff(p, i), bits, RN) - coeff(p, i)) / coeff(basis[i], i)) * basis[i]);
  p = roundcoefficients(p, [|bits...|]);
  for i from n to 0 by -1 do print(coeff(p, i));
  return horner(p);
};

// The same for the least relative error, with its proof. It suits an f whose size varies.
procedure relative_fit(f, n, domain, bits, limit) {
  var formats, p, i;
  if bits == 24 then formats = [|SG...|] else formats = [|D...|];
  p = fpminimax(f, n, formats, domain, relative);
  for i from n to 0 by -1 do print(coeff(p, i));
  prove(p, f, domain, relative, limit);
};
