// Below 8, log(gamma(1 + t)) = t (t - 1) / ((w + 3) / 2 + p / q) with w = t + 1/2.
// The first factors hold the zeros, and p / q is only a small correction.
gentype a = fabs(x);
rgentype small = a < 0.5;
gentype t = small ? x : unfused(a) - 1.0;
gentype w = t + 0.5;
// From 8 on, series / a is the end of Stirling's formula.
gentype inverse = fast_recip(a);
gentype z = inverse * inverse;

// Constants from lgamma_r.sollya.
#if GENTYPE_BITS == 32
gentype p = muladd(-0x1.519aaap-9, w, -0x1.fbd7f2p-6);
p = muladd(p, w, 0x1.ca4e6ep-4);
p = muladd(p, w, 0x1.d5bb3ep-2);
p = muladd(p, w, 0x1.03c856p-5);
p = muladd(p, w, -0x1.8465b8p-3);
gentype q = muladd(0x1.302502p-7, w, 0x1.2e952p-2);
q = muladd(q, w, 0x1.a6393ap0);
q = muladd(q, w, 0x1.3cade6p1);
q = muladd(q, w, 1.0);
gentype series = muladd(-0x1.6a7b22p-9, z, 0x1.55554ep-4);
const gentype offset = 0x1.acfe3ap-2;
#else
static constant double terms[] = {
    (double)-0x1.89eced4bba6eep-17, (double)-0x1.88d9ef33eae68p-11, (double)-0x1.73d03ddcd8b05p-7,
    (double)-0x1.4821fb3088974p-5, (double)0x1.4f007aafeb6b7p-3, (double)0x1.3a47c5b26374dp0,
    (double)0x1.36cb4ed89b8c6p1, (double)0x1.9f53d2636db08p0, (double)-0x1.0aeb55ca54af4p-2,
    (double)-0x1.5b7a7b70b8c39p-1, (double)-0x1.8465c19d641c8p-3,
    (double)-0x1.1da3418f18ec4p-26, (double)0x1.441bcee7ebaap-15, (double)0x1.d9e8131ba6964p-9,
    (double)0x1.7cd4968960dc5p-4, (double)0x1.f3d9163ffe9aap-1, (double)0x1.3c8e1dfe72ea5p2,
    (double)0x1.a5e4938fc8562p3, (double)0x1.33eb27d1c019ep4, (double)0x1.eabd614f0670cp3,
    (double)0x1.8e12ed0bb3124p2,
    (double)0x1.9521e66ee60a3p-11, (double)-0x1.3798481fa2cacp-11, (double)0x1.a01953fa2ad5ap-11,
    (double)-0x1.6c16c1568ef6bp-9, (double)0x1.555555555547ap-4};
gentype p = polynomial(w, terms, 0, 10);
gentype q = polynomial(w, terms, 11, 20);
q = muladd(q, w, 1.0);
gentype series = polynomial(z, terms, 21, 25);
const gentype offset = 0x1.acfe390c97d69p-2;
#endif
gentype log_a = log(a);
gentype near = accurate_div(cancelling_fma(t, t, -t) * q, lgamma_divisor(w, p, q));
gentype far = muladd(w, log_a - 1.0, muladd(series, inverse, offset));
gentype result = a < 8.0 ? (small ? near - log_a : near) : far;

gentype sign = x > 0.0 ? 1.0 : 0.0;
rgentype negative = x < 0.0;
if (any_true(negative)) {
  // gamma(x) = pi / (sin(pi x) a gamma(a)).
  gentype sine = sinpi_over_pi(x);
  rgentype regular = fabs(sine) > 0.0;
  gentype reflected = regular ? -log(fabs(sine) * a) - result : GENTYPE_INFINITY;
  result = x <= -0.5 ? reflected : result;
  sign = negative && regular ? copysign((gentype)1.0, sine) : sign;
}
*signp = convert_intn(sign);
return a == GENTYPE_INFINITY ? a : result;
