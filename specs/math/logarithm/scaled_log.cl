// log(m) is 2 * atanh(s), and the error of s adds the remainder to it.
gentype r = m - 1.0;
gentype s = fast_div(r, m + 1.0);
gentype remainder = fma(-s, r, fma(-2.0, s, r));

gentype rest = fma(s, atanh_series(s * s, -remainder), remainder);
return fma(s, 2.0 * scale, fma(rest, scale, addend));
