const int stored = GENTYPE_MANT_DIG - 1;
const igentype exponent_mask = as_igentype((gentype)GENTYPE_INFINITY);
const igentype half_bits = as_igentype((gentype)0.5);

// Makes a subnormal normal, or zero if the kernel flushes.
rgentype tiny = fabs(x) < GENTYPE_MIN;
gentype scaled = tiny ? x * (sgentype)(1L << stored) : x;

igentype field = as_igentype(scaled) & exponent_mask;
igentype bias = tiny ? (igentype)(GENTYPE_MAX_EXP - 2 + stored) : (igentype)(GENTYPE_MAX_EXP - 2);
igentype power = (field >> stored) - bias;
igentype fraction = (as_igentype(scaled) & ~exponent_mask) | half_bits;

// Doubling changes all but zero, infinity and NaN.
gentype twice = scaled + scaled;
rgentype special = !(twice < scaled || twice > scaled);
*exp = convert_intn(special ? (igentype)0 : power);
return special ? scaled : as_gentype(fraction);
