ugentype count;
gentype r = reduce_angle(x, 2, 0, &count);
rgentype odd = (count & 1) != 0;

// r / tan(r) is ratio + lost. Coefficients from tan_nvptx.sollya.
gentype s = r * r;
static constant double terms[] = {
    -0x1.aa7a4p-29, -0x1.693c3p-26, -0x1.d8c3bp-23,
    -0x1.2272c0b9be07bp-19, -0x1.66a969d1d5369p-16, -0x1.bbd776bf5f161p-13,
    -0x1.1566abc3b9e71p-9, -0x1.6c16c16c1166p-6, -0x1.555555555556bp-2};
gentype p = polynomial(s, terms, 0, 8);
gentype ratio = fma(s, p, 1.0);
gentype lost = fma(s, p, 1.0 - ratio);

gentype upper = odd ? ratio : r, lower = odd ? r : ratio;
gentype inverse = fast_recip(lower);
gentype quotient = upper * inverse;
gentype excess = fma(lost, odd ? -1.0 : quotient, fma(lower, quotient, -upper));
return as_gentype(as_ugentype(fma(-excess, inverse, quotient)) ^ count << (GENTYPE_BITS - 1));
