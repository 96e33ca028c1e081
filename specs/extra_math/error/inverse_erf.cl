// Constants from inverse_erf.sollya.
rgentype in_tail = rest < 0x1p-9;
gentype w = -coarse_log2(in_tail ? rest : fma(-rest, rest, rest + rest));
if (!in_tail) {
#if GENTYPE_BITS == 32
  gentype slope = fma(0x1.ea57a8p-37, w, -0x1.c040bcp-31);
  slope = fma(slope, w, 0x1.4800d2p-26);
  slope = fma(slope, w, -0x1.c75818p-23);
  slope = fma(slope, w, 0x1.8c7b6ep-21);
  slope = fma(slope, w, 0x1.a215fp-18);
  slope = fma(slope, w, -0x1.d20a4ap-16);
  slope = fma(slope, w, -0x1.9877dap-11);
  slope = fma(slope, w, 0x1.6bb0bp-8);
  slope = fma(slope, w, 0x1.495bc4p-3);
  return fma(a, fma(w, slope, -0x1.d203b8p-4), a);
#else
  gentype p = fma(-0x1.02027b46489e1p-41, w, -0x1.c6cb8c0d3ef9fp-34);
  p = fma(p, w, -0x1.0d4d050685f1p-28);
  p = fma(p, w, -0x1.1d71254d05065p-24);
  p = fma(p, w, -0x1.0e5d2d5a7619p-20);
  p = fma(p, w, 0x1.df308555fe605p-20);
  p = fma(p, w, -0x1.21f527992e9fbp-15);
  p = fma(p, w, 0x1.3af1c363dccbdp-9);
  p = fma(p, w, 0x1.691790197f21ap-9);
  p = fma(p, w, 0x1.495bcbdabfa85p-3);
  gentype q = fma(-0x1.e691d7d837f7p-37, w, -0x1.ec140415c2217p-31);
  q = fma(q, w, -0x1.332dbacc866dbp-25);
  q = fma(q, w, -0x1.e2688d57814bbp-23);
  q = fma(q, w, -0x1.532cdc685c0fap-17);
  q = fma(q, w, 0x1.72543da57910ap-14);
  q = fma(q, w, -0x1.acfac39459134p-11);
  q = fma(q, w, 0x1.4dd7ca9bb20e6p-6);
  q = fma(q, w, -0x1.1ca5d0de60ec8p-6);
  return fma(a, fma(w, fast_div(p, fma(q, w, 1.0)), -0x1.d203b725884abp-4), a);
#endif
}

gentype s = accurate_sqrt(w);
#if GENTYPE_BITS == 32
gentype p = fma(0x1.ed95b8p-10, s, 0x1.16f7fep-1);
p = fma(p, s, 0x1.c80b36p1);
p = fma(p, s, -0x1.1cb526p0);
gentype q = fma(0x1.a7d54cp-3, s, 0x1.8aa7dp1);
q = fma(q, s, 0x1.1361aep2);
const gentype sqrt_ln2 = 0x1.aa449ap-1;
#else
gentype p = fma(-0x1.18babfb3c175cp-42, s, 0x1.3951b9c80e03dp-32);
p = fma(p, s, 0x1.c3a3669ced31bp-21);
p = fma(p, s, 0x1.24e375b41421bp-13);
p = fma(p, s, 0x1.a5f70eb827209p-8);
p = fma(p, s, 0x1.a752985e61763p-4);
p = fma(p, s, 0x1.29c626250ba23p-1);
p = fma(p, s, 0x1.03074a98ce40ep0);
p = fma(p, s, 0x1.c27c974a8ad3cp-1);
p = fma(p, s, 0x1.969f31520313ap-1);
p = fma(p, s, 0x1.aa0b7193fe318p-8);
gentype q = fma(0x1.c1cda3d4dbca7p-23, s, 0x1.82b8132f3d512p-15);
q = fma(q, s, 0x1.652712647c307p-9);
q = fma(q, s, 0x1.da4a9a57d39dep-5);
q = fma(q, s, 0x1.e6fab1feb4b43p-2);
q = fma(q, s, 0x1.7fdfe1b526301p0);
q = fma(q, s, 0x1.129a29207ad31p1);
q = fma(q, s, 0x1.5593cdda3a1b2p1);
q = fma(q, s, 0x1.aa74c37b6826ap0);
const gentype sqrt_ln2 = 0x1.aa4499161cd48p-1;
#endif
return rest == 0.0 ? GENTYPE_INFINITY : fma(sqrt_ln2, s, -fast_div(p, fma(q, s, 1.0)));
