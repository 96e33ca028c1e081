// Coefficients from cyl_bessel_i.sollya.
gentype a = fabs(x);
if (!(a >= 8.0)) {
  gentype s = x * x;
#if GENTYPE_BITS == 32 && {order} == 0
  gentype p = fma(0x1.feb95ap-55, s, 0x1.c337b4p-48);
  p = fma(p, s, 0x1.6c5894p-39);
  p = fma(p, s, 0x1.ff0424p-32);
  p = fma(p, s, 0x1.23c4e6p-24);
  p = fma(p, s, 0x1.c70874p-18);
  p = fma(p, s, 0x1.c71de8p-12);
  p = fma(p, s, 0x1.ffffeep-7);
  p = fma(p, s, 0x1p-2);
#elif GENTYPE_BITS == 32
  gentype p = fma(0x1.84f72ep-59, s, 0x1.b5cddcp-52);
  p = fma(p, s, 0x1.656c7cp-43);
  p = fma(p, s, 0x1.255aa6p-35);
  p = fma(p, s, 0x1.84bd5ep-28);
  p = fma(p, s, 0x1.6c0f1p-21);
  p = fma(p, s, 0x1.c71d02p-15);
  p = fma(p, s, 0x1.555552p-9);
  p = fma(p, s, 0x1p-4);
#elif {order} == 0
  gentype p = fma(0x1.fb8c0145f5e34p-101, s, 0x1.9c73053b593d2p-92);
  p = fma(p, s, 0x1.49e759681d277p-82);
  p = fma(p, s, 0x1.689b5b6551aap-73);
  p = fma(p, s, 0x1.561eca561b397p-64);
  p = fma(p, s, 0x1.0b2f3dadf8ea7p-55);
  p = fma(p, s, 0x1.522a7297754c5p-47);
  p = fma(p, s, 0x1.522a40f955341p-39);
  p = fma(p, s, 0x1.02e85c29700d3p-31);
  p = fma(p, s, 0x1.23456787dec7ap-24);
  p = fma(p, s, 0x1.c71c71c73a46bp-18);
  p = fma(p, s, 0x1.c71c71c71b73ap-12);
  p = fma(p, s, 0x1.0000000000035p-6);
  p = fma(p, s, 0x1.fffffffffffffp-3);
#else
  gentype p = fma(0x1.08363697baba3p-105, s, 0x1.e19aa4c2b2945p-97);
  p = fma(p, s, 0x1.944027fb903fcp-87);
  p = fma(p, s, 0x1.e12bd152ea9a3p-78);
  p = fma(p, s, 0x1.f19509c27587ap-69);
  p = fma(p, s, 0x1.ab7fda66df2fap-60);
  p = fma(p, s, 0x1.2c9771c43d5adp-51);
  p = fma(p, s, 0x1.522a42585c0a4p-43);
  p = fma(p, s, 0x1.27e4fb8980e48p-35);
  p = fma(p, s, 0x1.845c8a0be77e6p-28);
  p = fma(p, s, 0x1.6c16c16c1ee5fp-21);
  p = fma(p, s, 0x1.c71c71c71c2f5p-15);
  p = fma(p, s, 0x1.5555555555561p-9);
  p = fma(p, s, 0x1p-4);
#endif
  return {order} == 0 ? fma(s, p, 1.0) : x * fma(s, p, 0.5);
}

gentype root = rsqrt(a);
gentype t = root * root;
#if GENTYPE_BITS == 32 && {order} == 0
gentype p = fma(0x1.7cec46p-2, t, -0x1.216b1p-7);
p = fma(p, t, 0x1.103f72p-5);
p = fma(p, t, 0x1.c97fcap-6);
p = fma(p, t, 0x1.98874ap-5);
p = fma(p, t, 0x1.988454p-2);
#elif GENTYPE_BITS == 32
gentype p = fma(-0x1.ba7adap-2, t, 0x1.b48b02p-9);
p = fma(p, t, -0x1.746002p-5);
p = fma(p, t, -0x1.7dce5ep-5);
p = fma(p, t, -0x1.326416p-3);
p = fma(p, t, 0x1.988454p-2);
#elif {order} == 0
gentype p = fma(0x1.de9788487d227p54, t, -0x1.442fd12b2ec94p55);
p = fma(p, t, 0x1.964bc58e95911p54);
p = fma(p, t, -0x1.38788dc4a5a6cp53);
p = fma(p, t, 0x1.4a09a45266b19p51);
p = fma(p, t, -0x1.fbcd373666335p48);
p = fma(p, t, 0x1.26a795ba61472p46);
p = fma(p, t, -0x1.07a474a85a0a5p43);
p = fma(p, t, 0x1.70d6da427d29ep39);
p = fma(p, t, -0x1.96c0c34d64414p35);
p = fma(p, t, 0x1.62ed07c1f0567p31);
p = fma(p, t, -0x1.ea04827517996p26);
p = fma(p, t, 0x1.0a87984a33842p22);
p = fma(p, t, -0x1.c5217b11a43f6p16);
p = fma(p, t, 0x1.297e84961f42ap11);
p = fma(p, t, -0x1.2186715f53fffp5);
p = fma(p, t, 0x1.4cba1cfd470a8p-1);
p = fma(p, t, 0x1.651fd47182a1ep-4);
p = fma(p, t, 0x1.6eae19b97fe85p-5);
p = fma(p, t, 0x1.debacf1d9c412p-6);
p = fma(p, t, 0x1.cb94ddc31a2b2p-6);
p = fma(p, t, 0x1.9884533d40a92p-5);
p = fma(p, t, 0x1.9884533d43651p-2);
#else
gentype p = fma(-0x1.f23f174374366p54, t, 0x1.520da1f2e4b44p55);
p = fma(p, t, -0x1.a86a80127b38fp54);
p = fma(p, t, 0x1.4703ea962427bp53);
p = fma(p, t, -0x1.5a15825b036bfp51);
p = fma(p, t, 0x1.0acdb35cd2579p49);
p = fma(p, t, -0x1.364fd78cbf776p46);
p = fma(p, t, 0x1.164b383e0b8cbp43);
p = fma(p, t, -0x1.86463dcb4adfdp39);
p = fma(p, t, 0x1.af769fd940262p35);
p = fma(p, t, -0x1.7973270cd094dp31);
p = fma(p, t, 0x1.053bdc141b09ap27);
p = fma(p, t, -0x1.1cebcd4b88e0bp22);
p = fma(p, t, 0x1.e5a5bc7f70deap16);
p = fma(p, t, -0x1.3fa9a4025fa0fp11);
p = fma(p, t, 0x1.3767436599caap5);
p = fma(p, t, -0x1.73203dac15704p-1);
p = fma(p, t, -0x1.b673d9273cf2ep-4);
p = fma(p, t, -0x1.d76a437f6b26dp-5);
p = fma(p, t, -0x1.4f1c683fa58p-5);
p = fma(p, t, -0x1.7efc0e19d2313p-5);
p = fma(p, t, -0x1.32633e6df1cdbp-3);
p = fma(p, t, 0x1.9884533d4365p-2);
#endif
// The power of two comes last, as e^a overflows before the result does.
gentype shifted;
gentype growth = expm1_reduced(exp_reduce(a, -0.0, &shifted));
gentype result = exp_scale(fma(root * p, growth, root * p), shifted);
return {order} == 0 ? result : copysign(result, x);
