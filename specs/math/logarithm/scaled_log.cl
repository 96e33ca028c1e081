// log(m) is 2 * atanh(s), and the error of s adds the remainder to it.
gentype r = m - 1.0;
gentype s = fast_div(r, m + 1.0);
gentype remainder = fma(-s, r, fma(-2.0, s, r));

// Coefficients from scaled_log.sollya.
gentype z = s * s;
#if GENTYPE_BITS == 32
gentype p = fma(0x1.31e096p-2, z, 0x1.995ed6p-2);
p = fma(p, z, 0x1.55557ap-1);
#else
gentype p = fma(0x1.2f044p-3, z, 0x1.39a1ep-3);
p = fma(p, z, 0x1.74663d17f14a3p-3);
p = fma(p, z, 0x1.c71c5214510edp-3);
p = fma(p, z, 0x1.24924941e0824p-2);
p = fma(p, z, 0x1.999999997ff2ep-2);
p = fma(p, z, 0x1.5555555555592p-1);
#endif
gentype rest = fma(s, fma(z, p, -remainder), remainder);
return fma(s, 2.0 * scale, fma(rest, scale, addend));
