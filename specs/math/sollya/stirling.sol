// Sollya has no gamma function. Scripts that need it `execute` this file.

// log(gamma(x)) - (x - 1/2) log(x) + x to 80 bits, by Stirling's series at x + 24.
procedure stirling_remainder() {
  var bernoulli, y, sum, product, k;
  bernoulli = [|1/6, -1/30, 1/42, -1/30, 5/66, -691/2730, 7/6, -3617/510, 43867/798|];
  y = _x_ + 24;
  sum = (y - 1/2) * log(y) - 24 + log(2 * pi) / 2;
  for k from 1 to 9 do sum = sum + bernoulli[k - 1] / (2 * k * (2 * k - 1) * y^(2 * k - 1));
  product = 1;
  for k from 0 to 23 do product = product * (_x_ + k);
  return sum - log(product) - (_x_ - 1/2) * log(_x_);
};
