// Sollya has no gamma function. Scripts that need it `execute` this file.

// log(gamma(a)) - (a - 1/2) log(a) + a by Stirling's series, in x = 1 / a. Its error is below the
// first term left out: 1.4 / a^19.
procedure stirling_series() {
  var bernoulli, sum, k;
  bernoulli = [|1/6, -1/30, 1/42, -1/30, 5/66, -691/2730, 7/6, -3617/510, 43867/798|];
  sum = log(2 * pi) / 2;
  for k from 1 to 9 do sum = sum + bernoulli[k - 1] / (2 * k * (2 * k - 1)) * _x_^(2 * k - 1);
  return sum;
};

// The same in a itself, from the series at a + shift. A shift of 24 gives 80 bits, and 10 gives 64.
procedure stirling_remainder(shift) {
  var series, y, sum, k;
  series = stirling_series();
  y = _x_ + shift;
  sum = (y - 1/2) * log(y) - shift + series(1 / y) - (_x_ - 1/2) * log(_x_);
  for k from 0 to shift - 1 do sum = sum - log(_x_ + k);
  return sum;
};
