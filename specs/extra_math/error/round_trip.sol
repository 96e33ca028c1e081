execute("../../math/sollya/models.sol");

// Sollya has no inverse functions, so a fit is composed with the function that it inverts.
// This is a proven bound on |factor p(inner) / q(inner) - 1| over the piece, for an inner that rises.
procedure round_trip_error(factor, p, q, inner, piece, order) {
  var around, model, reach, drift, level, upper, lower, excess;
  // Far from zero, the powers of the variable would cancel.
  around = piece - mid(piece);
  model = chebyshevform(inner(x + mid(piece)), order, around);
  reach = [inf(inner([inf(piece)])); sup(inner([sup(piece)]))] + model[2];
  drift = model[2] * evaluate(factor, piece) * evaluate(diff(p / q), reach);
  // A model cannot divide by a q that grows so fast. This levels both sides of the quotient instead.
  level = exp(round(log(q(inf(reach)) / q(sup(reach))) / (2 * sup(around)), 12, RN) * x);
  upper = chebyshevform(p(model[0]), order, around);
  lower = chebyshevform(q(model[0]), order, around);
  excess = enclosure((factor(x + mid(piece)) * upper[0] - lower[0]) * level, around, order) +
           (evaluate(factor, piece) * upper[2] - lower[2]) * evaluate(level, around);
  return abs(drift) + abs(excess / (enclosure(lower[0] * level, around, order) + lower[2] * evaluate(level, around)));
};
