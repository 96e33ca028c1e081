// The clamp keeps the inverse cube root finite at zero and infinity.
intn power;
floatn logarithm = hw_log2(fabs(convert_floatn(frexp(x, &power))));
logarithm = fmin(fmax(logarithm, -1.0f), 0.0f);

// With half its bits, the inverse has an exact square, and exact cubes come out
// exact.
#if GENTYPE_BITS == 32
gentype inverse = hw_exp2((logarithm + convert_floatn(power)) * (-1.0f / 3.0f));
inverse = as_gentype(as_ugentype(inverse) & 0xfffff000);
#else
intn third = power * 21845 >> 16;
floatn estimate = hw_exp2((logarithm + convert_floatn(power - 3 * third)) * (-1.0f / 3.0f));
gentype inverse = ldexp(convert_gentype(estimate), -third);
#endif

// The root is off by a factor of (1 - error)^(2/3). Two terms of its series mend
// that, and carry an infinity through.
gentype root = x * (inverse * inverse);
gentype error = fma(-fabs(root), inverse, 1.0);
return fma(root, error * fma(error, 5.0 / 9.0, 2.0 / 3.0), root);
