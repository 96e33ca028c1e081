// Coefficients from sinpi_reduced.sollya.
gentype s = r * r;
#if GENTYPE_BITS == 32
gentype p = muladd(s, 0x1.46e7eep-4, -0x1.32e8cep-1);
p = muladd(s, p, 0x1.466f3ap1);
p = muladd(s, p, -0x1.4abbfp2);
return muladd(r, 0x1.921fb6p1, r * s * p);
#else
gentype p = muladd(s, 0x1.2ae1fp-21, -0x1.6bdb3p-16);
p = muladd(s, p, 0x1.e8db7b3843f73p-12);
p = muladd(s, p, -0x1.e306fb88ab163p-8);
p = muladd(s, p, 0x1.507833e768697p-4);
p = muladd(s, p, -0x1.32d2cce4ddf5ap-1);
p = muladd(s, p, 0x1.466bc67757ff9p1);
p = muladd(s, p, -0x1.4abbce625be0fp2);
return muladd(r, {const.pi}, r * s * p);
#endif
