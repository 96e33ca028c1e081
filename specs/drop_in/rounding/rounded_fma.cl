gentype near = fma(a, b, c);

// Everything is scaled by 2^-power, where nothing overflows or underflows. A
// term too small to give more than its sign is made larger, but stays so.
int a_power, b_power, c_power;
gentype a_part = frexp(a, &a_power), b_part = frexp(b, &b_power), c_part = frexp(c, &c_power);
int power = c == 0.0 ? a_power + b_power : max(a_power + b_power, c_power - GENTYPE_MANT_DIG - 3);
gentype addend = ldexp(c_part, max(c_power - power, -2 * GENTYPE_MANT_DIG - 4));
gentype unbounded = fma(a_part, b_part, addend);

// Boldo and Muller's exact error of a fused multiply-add.
gentype product_tail, low_tail, high_tail;
gentype product = two_product(a_part, b_part, &product_tail);
gentype low = two_sum(addend, product_tail, &low_tail);
gentype high = two_sum(product, low, &high_tail);
gentype error = ((high - unbounded) + high_tail) + low_tail;

// The two differ only where the true result overflowed or lost bits.
gentype scaled = ldexp(near, -power);
gentype residual = unbounded == scaled ? error : unbounded - scaled;
bool is_exact = a == 0.0 || b == 0.0 || !isfinite(unbounded);
return redirect_{direction}(near, is_exact ? 0.0 : residual);
