// Coefficients from sinpi_reduced.sollya.
gentype s = r * r;
#if GENTYPE_BITS == 32
// With 2 * r set apart, the last p vanishes at the peak, and so does its rounding error.
gentype p = muladd(0x1.3ad696p-4, s, -0x1.322174p-1);
p = muladd(p, s, 0x1.466718p1);
p = muladd(p, s, -0x1.4abbb8p2);
p = muladd(p, s, 0x1.243f6ap0);
return muladd(r, p, positive_product(r, 2.0));
#else
static constant double terms[] = {
    (double)0x1.2ae1fp-21, (double)-0x1.6bdb3p-16, (double)0x1.e8db7b3843f73p-12,
    (double)-0x1.e306fb88ab163p-8, (double)0x1.507833e768697p-4, (double)-0x1.32d2cce4ddf5ap-1,
    (double)0x1.466bc67757ff9p1, (double)-0x1.4abbce625be0fp2};
gentype p = polynomial(s, terms, 0, 7);
return muladd(r, {const.pi}, r * s * p);
#endif
