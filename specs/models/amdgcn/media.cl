// The media instructions, as the instruction set manuals spell them out.

static uint field(ulong x, int index, int bits) { return x >> index * bits & ((1u << bits) - 1); }

// The masked form passes over the fields that are 0 in b.
static uint differences(uint a, uint b, int bits, bool masked) {
  uint sum = 0;
  for (int i = 0; i < 32 / bits; ++i)
    if (!masked || field(b, i, bits) != 0)
      sum += __builtin_abs((int)field(a, i, bits) - (int)field(b, i, bits));
  return sum;
}

static ulong windows(ulong a, uint b, ulong sums, bool masked) {
  ushort4 lanes = as_ushort4(sums);
  for (int i = 0; i < 4; ++i)
    lanes[i] += differences(a >> 8 * i, b, 8, masked);
  return as_ulong(lanes);
}

MODEL("llvm.amdgcn.sad.u8", uint, uint a, uint b, uint sum) { return sum + differences(a, b, 8, false); }
MODEL("llvm.amdgcn.sad.hi.u8", uint, uint a, uint b, uint sum) { return sum + (differences(a, b, 8, false) << 16); }
MODEL("llvm.amdgcn.sad.u16", uint, uint a, uint b, uint sum) { return sum + differences(a, b, 16, false); }
MODEL("llvm.amdgcn.msad.u8", uint, uint a, uint b, uint sum) { return sum + differences(a, b, 8, true); }
MODEL("llvm.amdgcn.qsad.pk.u16.u8", ulong, ulong a, uint b, ulong sums) { return windows(a, b, sums, false); }
MODEL("llvm.amdgcn.mqsad.pk.u16.u8", ulong, ulong a, uint b, ulong sums) { return windows(a, b, sums, true); }
MODEL("llvm.amdgcn.alignbyte", uint, uint high, uint low, uint bytes) { return ((ulong)high << 32 | low) >> 8 * (bytes & 3); }

MODEL("llvm.amdgcn.lerp", uint, uint a, uint b, uint round) {
  uint means = 0;
  for (int i = 0; i < 4; ++i)
    means |= (field(a, i, 8) + field(b, i, 8) + (field(round, i, 8) & 1)) / 2 << 8 * i;
  return means;
}

MODEL("llvm.amdgcn.ubfe.i32", uint, uint x, uint offset, uint width) { return x >> offset & ((1u << width) - 1); }

MODEL("llvm.amdgcn.sbfe.i32", uint, int x, uint offset, uint width) {
  uint sign = 1u << width >> 1;
  return ((x >> offset & ((1u << width) - 1)) ^ sign) - sign;
}

MODEL("llvm.amdgcn.fmed3.f32", float, float a, float b, float c) {
  if (a != a || b != b || c != c)
    return __builtin_fminf(__builtin_fminf(a, b), c);
  float greatest = __builtin_fmaxf(__builtin_fmaxf(a, b), c);
  return __builtin_fmaxf(greatest == a ? b : a, greatest == a || greatest == b ? c : b);
}

// The manuals name no rounding, so the model takes the kernel's, which is to nearest.
MODEL("llvm.amdgcn.cvt.pk.u8.f32", uint, float x, uint byte, uint packed) {
  uint value = __builtin_rintf(__builtin_fminf(__builtin_fmaxf(x, 0), 255)), at = 8 * (byte & 3);
  return (packed & ~(0xffu << at)) | value << at;
}
