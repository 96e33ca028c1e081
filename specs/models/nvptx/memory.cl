// State spaces, barriers, and the scopes of the PTX memory model.

MODEL("llvm.nvvm.isspacep.shared", bool, void *p) { return __model_is_local((ulong)p); }
MODEL("llvm.nvvm.isspacep.local", bool, void *p) { return __model_is_private((ulong)p); }
MODEL("llvm.nvvm.isspacep.global", bool, void *p) {
  return !__model_is_local((ulong)p) && !__model_is_private((ulong)p);
}

MODEL("ld.const.u32 $0, [$1];", uint, uint *p) { return *p; }
MODEL("ld.const.u64 $0, [$1];", ulong, ulong *p) { return *p; }
MODEL("prefetch.global.L2 [$0];", void, ulong address) { __model_prefetch(address, 128); }

// A barrier orders all memory within the block.
static uint count_at_barrier(bool vote) {
  __model_fence(~0u, memory_order_release, memory_scope_work_group);
  uint votes = __model_barrier_count(vote);
  __model_fence(~0u, memory_order_acquire, memory_scope_work_group);
  return votes;
}

MODEL("llvm.nvvm.barrier.cta.sync.aligned.all", void, uint number) { count_at_barrier(false); }
MODEL("llvm.nvvm.barrier.cta.red.or.aligned.all", bool, uint number, bool vote) { return count_at_barrier(vote) > 0; }
MODEL("llvm.nvvm.barrier.cta.red.and.aligned.all", bool, uint number, bool vote) {
  return count_at_barrier(vote) == __model_items();
}

// `fence` came with sm_70, and every other launch is on an older processor.
#define FENCES(name, level, scope) \
  MODEL("membar." level ";", void, void) { __model_fence(~0u, memory_order_seq_cst, scope); } \
  MODEL("fence.acq_rel." name ";", void, void) { \
    expect(__launch_number() % 2 == 0); \
    __model_fence(~0u, memory_order_acq_rel, scope); \
  }

FENCES("cta", "cta", memory_scope_work_group)
FENCES("gpu", "gl", memory_scope_device)
FENCES("sys", "sys", memory_scope_all_svm_devices)

// LLVM 22 makes a plain `atom` of this, whatever order and scope it is given.
MODEL("atomicrmw", void, constant char *scope, memory_order order, constant char *metadata) {
  __model_atomic(memory_order_relaxed, memory_scope_device);
}
