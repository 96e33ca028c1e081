gentype root = fast_rsqrt(x);
gentype t = root * root;
gentype z = t * t;
// Coefficients from bessel_wave.sollya.
#if GENTYPE_BITS == 32 && {order} == 0
gentype modulus = fma(0x1.2ef11ap-4, z, -0x1.981f0cp-5);
modulus = fma(modulus, z, 0x1.988452p-1);
gentype phase = fma(-0x1.6d72fp-3, z, 0x1.09f6a8p-4);
phase = fma(phase, z, -0x1.ffffd8p-4);
#elif GENTYPE_BITS == 32
gentype modulus = fma(-0x1.214a96p-3, z, 0x1.323cdcp-3);
modulus = fma(modulus, z, 0x1.988456p-1);
gentype phase = fma(0x1.4cc876p-2, z, -0x1.4f7a72p-3);
phase = fma(phase, z, 0x1.7ffff2p-2);
#elif {order} == 0
gentype modulus = fma(-0x1.5fb09aa93b41fp33, z, 0x1.3de7d2714b9b1p30);
modulus = fma(modulus, z, -0x1.126b1bb56a3f3p26);
modulus = fma(modulus, z, 0x1.3bcce93b8c802p21);
modulus = fma(modulus, z, -0x1.2a23911c65cd7p16);
modulus = fma(modulus, z, 0x1.1cccb1519747ep11);
modulus = fma(modulus, z, -0x1.53c4480027bbap6);
modulus = fma(modulus, z, 0x1.2a9b4681083b2p2);
modulus = fma(modulus, z, -0x1.bb85d1eb5a79ep-2);
modulus = fma(modulus, z, 0x1.524d94a5dff92p-4);
modulus = fma(modulus, z, -0x1.9884533d3767bp-5);
modulus = fma(modulus, z, 0x1.9884533d4365p-1);
gentype phase = fma(0x1.a7c3fc7e90a2bp36, z, -0x1.7985dfc4de238p33);
phase = fma(phase, z, 0x1.3e43869fa4e96p29);
phase = fma(phase, z, -0x1.5fc2e90ddd861p24);
phase = fma(phase, z, 0x1.359d8d286bf0bp19);
phase = fma(phase, z, -0x1.07987a8b6ef8bp14);
phase = fma(phase, z, 0x1.0a0090bc81fadp9);
phase = fma(phase, z, -0x1.7774eaae6e8d6p4);
phase = fma(phase, z, 0x1.a3576150bd57fp0);
phase = fma(phase, z, -0x1.ad3331b5627b9p-3);
phase = fma(phase, z, 0x1.0aaaaaaa6bf09p-4);
phase = fma(phase, z, -0x1.ffffffffffff2p-4);
#else
gentype modulus = fma(0x1.9180e3cabd0b3p33, z, -0x1.6bb80a84c78f9p30);
modulus = fma(modulus, z, 0x1.3b1ce7f91059ep26);
modulus = fma(modulus, z, -0x1.6d05ba6f7f79fp21);
modulus = fma(modulus, z, 0x1.5cdaee96fbb71p16);
modulus = fma(modulus, z, -0x1.54bfd094a7892p11);
modulus = fma(modulus, z, 0x1.a62c8001d6fa5p6);
modulus = fma(modulus, z, -0x1.8b2cf7f243f21p2);
modulus = fma(modulus, z, 0x1.48fa1ddf26abfp-1);
modulus = fma(modulus, z, -0x1.3bf658383ea93p-3);
modulus = fma(modulus, z, 0x1.32633e6def292p-3);
modulus = fma(modulus, z, 0x1.9884533d43651p-1);
gentype phase = fma(-0x1.e350f574437d2p36, z, 0x1.af6f5989cdacfp33);
phase = fma(phase, z, -0x1.6cec22e0739b9p29);
phase = fma(phase, z, 0x1.95b6b84edae7ap24);
phase = fma(phase, z, -0x1.690596fde13f3p19);
phase = fma(phase, z, 0x1.3992652606c9p14);
phase = fma(phase, z, -0x1.478b8ec703b22p9);
phase = fma(phase, z, 0x1.e9d203a74b117p4);
phase = fma(phase, z, -0x1.2f47eafb22572p1);
phase = fma(phase, z, 0x1.7bcccbf567ae8p-2);
phase = fma(phase, z, -0x1.4fffffffdc9b5p-3);
phase = fma(phase, z, 0x1.7fffffffffffcp-2);
#endif

// The angle is r + t * phase - pi / 4, and this many quarter turns.
ugentype quarters;
gentype r = reduce_angle(x, 2, 0, &quarters);
quarters += (ugentype)(ahead - {order});
const gentype quarter_pi = {const.pi} / 4.0;
gentype angle = fma(t, phase, r + ((quarters & 1) != 0 ? quarter_pi : -quarter_pi));
// The phase can carry it past the peak.
angle = copysign(fmin(fabs(angle), {const.pi} - fabs(angle)), angle);
gentype sine = as_gentype(as_ugentype(sin_reduced(angle)) ^ quarters >> 1 << (GENTYPE_BITS - 1));
return x == GENTYPE_INFINITY ? 0.0 : root * modulus * sine;
