const gentype pi = {const.pi};
rgentype steep = fabs(y) > fabs(x);
gentype least = steep ? fabs(x) : fabs(y);
gentype most = steep ? fabs(y) : fabs(x);

gentype angle = atan_reduced(proper_fraction(least, most));
// Two zeros or two infinities have no quotient.
angle = least == most ? (most == 0.0 ? 0.0 : 0.25 * pi) : angle;
angle = steep ? 0.5 * pi - angle : angle;
// This is 0 or pi. In scalar code a select would be a branch.
gentype axis = 0.5 * pi - copysign(0.5 * pi, x);
return copysign(axis - angle, y);
