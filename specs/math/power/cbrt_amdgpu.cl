// The clamp keeps the inverse cube root finite at zero and infinity.
intn power;
floatn logarithm = hw_log2(fabs(convert_floatn(frexp(x, &power))));
logarithm = fmin(fmax(logarithm, -1.0f), 0.0f);

#if GENTYPE_BITS == 32
gentype inverse = hw_exp2((logarithm + convert_floatn(power)) * (-1.0f / 3.0f));
inverse = high_half(inverse);
#else
intn third = power * 21845 >> 16;
floatn estimate = hw_exp2((logarithm + convert_floatn(power - 3 * third)) * (-1.0f / 3.0f));
gentype inverse = ldexp(convert_gentype(estimate), -third);
#endif
return cbrt_from_inverse(x, inverse);
