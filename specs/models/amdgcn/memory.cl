// Apertures, barriers, and the scopes of LLVM's AMDGPU memory model.

MODEL("llvm.amdgcn.is.shared", bool, void *p) { return __model_is_local((ulong)p); }
MODEL("llvm.amdgcn.is.private", bool, void *p) { return __model_is_private((ulong)p); }

// Neither orders any memory.
MODEL("llvm.amdgcn.s.barrier", void, void) { __model_barrier(); }
MODEL("llvm.amdgcn.wave.barrier", void, void) { __model_sub_group_barrier(); }

static memory_scope scope_of(constant char *name) {
  return __model_contains(name, "singlethread") ? memory_scope_work_item
         : __model_contains(name, "wavefront")  ? memory_scope_sub_group
         : __model_contains(name, "workgroup")  ? memory_scope_work_group
         : __model_contains(name, "agent")      ? memory_scope_device
                                                : memory_scope_all_svm_devices;
}

MODEL("fence", void, constant char *scope, memory_order order, constant char *metadata) {
  bool names_memories = __model_contains(metadata, "amdgpu-synchronize-as");
  uint flags = 0;
  if (!names_memories || __model_contains(metadata, "\"local\""))
    flags |= CLK_LOCAL_MEM_FENCE;
  if (!names_memories || __model_contains(metadata, "\"global\""))
    flags |= CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE;
  __model_fence(flags, order, scope_of(scope));
}

#define ATOMIC(instruction) \
  MODEL(instruction, void, constant char *name, memory_order order, constant char *metadata) { \
    memory_scope scope = scope_of(name); \
    /* Either promise lets the back end pick an instruction that stops at the device. */ \
    bool stays = __model_contains(metadata, "no.remote.memory") || __model_contains(metadata, "no.fine.grained.memory"); \
    __model_atomic(order, stays && scope == memory_scope_all_svm_devices ? memory_scope_device : scope); \
  }

ATOMIC("atomicrmw")
ATOMIC("cmpxchg")
ATOMIC("load atomic")
ATOMIC("store atomic")

// The most local memory that any of these processors has.
MODEL("llvm.amdgcn.groupstaticsize", uint, void) { return 320 * 1024; }
