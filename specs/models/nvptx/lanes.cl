// Instructions that cross the lanes of a warp.

MODEL("llvm.nvvm.read.ptx.sreg.laneid", uint, void) { return __model_lane(); }

// The result is undefined unless the mask names every lane that runs the instruction.
static uint exchange(uint mask, ulong value) {
  uint active = __model_exchange(value);
  expect((active & ~mask) == 0);
  return active;
}

MODEL("llvm.nvvm.shfl.sync.idx.i32", uint, uint mask, uint x, uint index, uint packed) {
  exchange(mask, x);
  uint lane = __model_lane(), segment = packed >> 8 & 31;
  uint source = (lane & segment) | (index & 31 & ~segment), last = (lane & segment) | (packed & 31 & ~segment);
  return __model_offered(source <= last ? source : lane);
}

static bool has_vote(uint mask, bool vote, bool wanted) {
  uint active = exchange(mask, vote);
  for (uint lane = 0; lane < 32; ++lane)
    if (active >> lane & 1 && __model_offered(lane) == wanted)
      return true;
  return false;
}

MODEL("llvm.nvvm.vote.all.sync", bool, uint mask, bool vote) { return !has_vote(mask, vote, false); }
MODEL("llvm.nvvm.vote.any.sync", bool, uint mask, bool vote) { return has_vote(mask, vote, true); }

// It orders all memory among the lanes that take part.
MODEL("llvm.nvvm.bar.warp.sync", void, uint mask) {
  expect(mask >> __model_lane() & 1);
  __model_fence(~0u, memory_order_release, memory_scope_sub_group);
  __model_sub_group_barrier();
  __model_fence(~0u, memory_order_acquire, memory_scope_sub_group);
}
