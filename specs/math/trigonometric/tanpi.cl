// The sine and the cosine of pi * |x| are the sines of pi times these two.
// Each is +0 where it vanishes, which gives zeros and poles their signs.
gentype size = fabs(x);
gentype rest = muladd(rint(0.5 * size), -2.0, size);
gentype for_sine = fabs(rest) > 0.5 ? copysign(1.0, rest) - rest : rest;
gentype for_cosine = 0.5 - fabs(rest);

rgentype steep = fabs(for_cosine) < fabs(for_sine);
gentype least = fabs(steep ? for_cosine : for_sine);
gentype result = tan_reduced(least * {const.pi}, steep);
result = least == 0.25 ? 1.0 : result;
result = for_cosine == 0.0 ? (gentype)GENTYPE_INFINITY : result;
return copysign(result, as_gentype(as_ugentype(for_sine) ^ as_ugentype(for_cosine) ^ as_ugentype(x)));
