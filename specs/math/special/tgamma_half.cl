// log2(gamma(y)) = (y - 1/2) log2(y / e) + p(1 / y). Coefficients from tgamma.sollya.
floatn wide = convert_floatn(x);
floatn y = unfused(fabs(wide)) + 1.0f;
floatn inverse = fast_recip(y);
floatn p = muladd(-0x1.41deeep-8f, inverse, 0x1.f3fa36p-4f);
p = muladd(p, inverse, 0x1.355f48p-1f);
floatn power = muladd(y - 0.5f, hw_log2(y) - M_LOG2E_F, p);

// gamma(x) is gamma(y) / x, or for a negative x, pi / (sin(pi x) gamma(y)).
// The minimum keeps infinity from being divided by itself.
intn negative = wide < 0.0f;
floatn sine = sinpi_over_pi(wide);
floatn divisor = negative ? (sine == 0.0f ? NAN : sine) : fmin(wide, 16.0f);
return narrow_product(overflowing_div(hw_exp2(negative ? -power : power), divisor));
