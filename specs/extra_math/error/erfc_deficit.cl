// Coefficients from erfc_deficit.sollya.
#if GENTYPE_BITS == 32
gentype p = fma(0x1.e78fd8p-7, a, 0x1.c646dp-4);
p = fma(p, a, 0x1.8c2914p-2);
p = fma(p, a, 0x1.738a4ap-1);
p = fma(p, a, 0x1.49c42ap-1);
gentype q = fma(0x1.e78fcp-7, a, 0x1.fc4acep-4);
q = fma(q, a, 0x1.fcbda8p-2);
q = fma(q, a, 0x1.274058p0);
q = fma(q, a, 0x1.8d08cap0);
#else
gentype p = fma(0x1.5d86af5e28c83p-16, a, 0x1.b37843e78e96dp-12);
p = fma(p, a, 0x1.0be2745b041b5p-8);
p = fma(p, a, 0x1.a46a1b88aa156p-6);
p = fma(p, a, 0x1.cc05d86630669p-4);
p = fma(p, a, 0x1.6aa3542bc8c51p-2);
p = fma(p, a, 0x1.9bdd8353df862p-1);
p = fma(p, a, 0x1.461e9d2578a0ap0);
p = fma(p, a, 0x1.498d9f10ba49dp0);
p = fma(p, a, 0x1.49c4282e4a7f7p-1);
gentype q = fma(0x1.5d86af5e28d3ap-16, a, 0x1.c6d46a9f93efdp-12);
q = fma(q, a, 0x1.2513c5c110b7ap-8);
q = fma(q, a, 0x1.e50b9361ad372p-6);
q = fma(q, a, 0x1.1af4e7e02f51fp-3);
q = fma(q, a, 0x1.e4024397ce356p-2);
q = fma(q, a, 0x1.32b292077234ep0);
q = fma(q, a, 0x1.1c88f8d566c8p1);
q = fma(q, a, 0x1.7343a8f2eef36p1);
q = fma(q, a, 0x1.362305c90817fp1);
#endif
return fast_div(p, fma(q, a, 1.0));
