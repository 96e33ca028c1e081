// Instructions that cross the lanes of a wavefront.

MODEL("llvm.amdgcn.wavefrontsize", uint, void) { return __launch_lanes(); }

static uint count_below(ulong mask, uint first) {
  ulong below = (1ul << __model_lane()) - 1;
  return __builtin_popcountl(mask << first & below);
}

MODEL("llvm.amdgcn.mbcnt.lo", uint, uint mask, uint base) { return base + count_below(mask, 0); }
MODEL("llvm.amdgcn.mbcnt.hi", uint, uint mask, uint base) { return base + count_below(mask, 32); }

MODEL("llvm.amdgcn.readfirstlane.i32", uint, uint x) {
  return __model_offered(__builtin_ctzl(__model_exchange_here(x)));
}

// The lane's number is a scalar operand, so the first active lane's counts.
static uint read_lane(uint x, uint lane) {
  ulong active = __model_exchange((ulong)lane << 32 | x);
  return __model_offered((__model_offered(__builtin_ctzl(active)) >> 32) % __launch_lanes());
}

MODEL("llvm.amdgcn.readlane.i32", uint, uint x, uint lane) { return read_lane(x, lane); }
MODEL("llvm.amdgcn.readlane.f32", float, float x, uint lane) { return as_float(read_lane(as_uint(x), lane)); }

MODEL("llvm.amdgcn.ballot.i64", ulong, bool vote) {
  ulong active = __model_exchange(vote), votes = 0;
  for (uint lane = 0; lane < 64; ++lane)
    votes |= (active >> lane & __model_offered(lane) & 1) << lane;
  return votes;
}

// The lane that a DPP control reads, or -1. These are the controls that every processor has.
static int source_lane(int lane, int control) {
  int row = lane & ~15, place = lane & 15, distance = control & 15;
  if (control <= 0xff)
    return (lane & ~3) | (control >> (lane & 3) * 2 & 3);
  if (control == 0x140 || control == 0x141)
    return lane ^ (control == 0x140 ? 15 : 7);
  expect(control > 0x100 && control < 0x130 && distance != 0);
  if (control < 0x110)
    return place + distance < 16 ? lane + distance : -1;
  if (control < 0x120)
    return place >= distance ? lane - distance : -1;
  return row | ((place - distance) & 15);
}

MODEL("llvm.amdgcn.update.dpp.i32", uint, uint old, uint x, int control, int rows, int banks, bool zero_fill) {
  ulong active = __model_exchange(x);
  int lane = __model_lane(), source = source_lane(lane, control);
  if (!(rows >> lane / 16 & banks >> lane / 4 % 4 & 1))
    return old;
  return source >= 0 && active >> source & 1 ? __model_offered(source) : zero_fill ? 0 : old;
}
