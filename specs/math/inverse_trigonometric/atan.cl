// The angle is 0, pi / 4 or pi / 2, plus atan(t) for a t of at most tan(pi / 8).
// With so small a t, a step of x outweighs the rounding errors of the
// polynomial, and the result never steps back.
const gentype eighth_turn = 0.5 * {const.half_pi};
// Past this the result is pi / 2. A NaN passes through.
const gentype most = 0x1p60;
gentype size = fabs(x) > most ? most : fabs(x);
rgentype shallow = size < 0x1.a8p-2, steep = size > 0x1.35p1;
gentype upper = (steep ? 0.0 : size) - (shallow ? 0.0 : 1.0);
gentype lower = (shallow ? 0.0 : size) + (steep ? 0.0 : 1.0);
gentype base = (shallow ? 0.0 : eighth_turn) + (steep ? eighth_turn : 0.0);
gentype t = accurate_div(upper, lower);

// Coefficients from atan.sollya.
gentype s = quiet_square(t);
#if GENTYPE_BITS == 32
gentype p = muladd(0x1.49e142p-4, s, -0x1.1c3756p-3);
p = muladd(p, s, 0x1.9924dp-3);
p = muladd(p, s, -0x1.555454p-2);
#else
gentype p = muladd(0x1.5c365p-6, s, -0x1.650d9p-5);
p = horner_pair(p, s, 0x1.d25155bce4e89p-5, -0x1.1004d6f5246ecp-4);
p = horner_pair(p, s, 0x1.3afc2b6902c5bp-4, -0x1.745bc27f1af7cp-4);
p = horner_pair(p, s, 0x1.c71c65c83489ep-4, -0x1.2492490566f58p-3);
p = horner_pair(p, s, 0x1.9999999949346p-3, -0x1.5555555555316p-2);
#endif
return copysign(base + muladd(quiet_cube(t, s), p, t), x);
