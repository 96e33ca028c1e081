gentype k;
gentype m = log_reduce_centred(x, &k);

// log(m) is 2 * atanh(s). The error of s adds remainder / (1 + s) to it.
gentype r = m - 1.0;
gentype s = fast_div(r, m + 1.0);
gentype z = s * s;
gentype remainder = cancelling_fma(-s, r, muladd(-2.0, s, r));
gentype low = muladd(-s, remainder, remainder);
low = muladd(low, z, low);

// The series is 2 * s + cube * p. Constants from log_extended.sollya.
#if GENTYPE_BITS == 32
gentype cube = z * s;
gentype p = muladd(z, 0x1.31e096p-2, 0x1.995ed6p-2);
p = muladd(p, z, 0x1.55557ap-1);
gentype log_m = muladd(cube, p, 2.0 * s);
low += muladd(cube, p, 2.0 * s - log_m);
gentype ln2_tail = {const.ln2_float_tail};
#else
gentype q = muladd(z, 0x1.0f092p-3, 0x1.0f67dp-3);
q = horner_pair(q, z, 0x1.3b201dfc7b116p-3, 0x1.745ce1f06aca4p-3);
q = horner_pair(q, z, 0x1.c71c724ae6816p-3, 0x1.2492492439e73p-2);
q = muladd(q, z, 0x1.9999999999d0dp-2);
const gentype two_thirds = 0x1.5555555555555p-1;
gentype ln2_tail = {const.ln2_tail};

// The exponents of double are so large that these roundings count too.
gentype p = muladd(q, z, two_thirds);
gentype cube_error;
gentype cube = two_product(z, s, &cube_error);
low = muladd(p, muladd(cancelling_fma(s, s, -z), s, cube_error), low);
low = muladd(cube, muladd(q, z, two_thirds - p), low);
gentype log_m = muladd(cube, p, 2.0 * s);
low += cancelling_fma(cube, p, 2.0 * s - log_m);
#endif

const gentype ln2 = {const.ln2}, ln2_head = short_head(ln2, &ln2_tail);
gentype head = muladd(k, ln2, log_m);
*tail = muladd(k, ln2_tail, (muladd(k, ln2_head, -head) + log_m) + low);
return head;
