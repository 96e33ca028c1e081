// For errors over which supnorm takes minutes. Chebyshev models are quick, and come with proven remainders.

// An interval that holds f over the piece.
procedure enclosure(f, piece, order) {
  var model, sum, term;
  model = chebyshevform(f, order, piece);
  sum = head(model[3]) + model[2];
  for term in tail(model[3]) do sum = sum + term * [-1; 1];
  return sum;
};

// Prints the worst of a list of enclosed errors, as prove does. A NaN among them stays.
procedure show_worst(errors, limit) {
  var worst, each;
  worst = 0;
  for each in errors do if !(sup(abs(each)) <= worst) && worst == worst then worst = sup(abs(each));
  print("supnorm", round(worst, 8, RU), "<=", limit);
};
