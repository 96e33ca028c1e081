// The bits of 2^-6 / (2 pi), from turn_bits.sollya. Selects pick the words, as
// a vector of indexes is slow.
const gentype bits0 = 0x00a2f983u, bits1 = 0x6e4e4415u, bits2 = 0x29fc2757u;
const gentype bits3 = 0xd1f534ddu, bits4 = 0xc0db6295u, bits5 = 0x993c4390u;
const gentype bits6 = 0x41fe5163u;

intn skip_two = (position & 64) != 0;
gentype w0 = skip_two ? bits2 : bits0;
gentype w1 = skip_two ? bits3 : bits1;
gentype w2 = skip_two ? bits4 : bits2;
gentype w3 = skip_two ? bits5 : bits3;
gentype w4 = skip_two ? bits6 : bits4;

intn skip_one = (position & 32) != 0;
w0 = skip_one ? w1 : w0;
w1 = skip_one ? w2 : w1;
w2 = skip_one ? w3 : w2;
w3 = skip_one ? w4 : w3;

// A shift takes its count modulo 32.
*middle = (w1 << position) | (w2 >> 1 >> ~position);
*low = (w2 << position) | (w3 >> 1 >> ~position);
return (w0 << position) | (w1 >> 1 >> ~position);
