// Atomic instructions, memory barriers and casts of generic pointers.
NEEDS_MODELS("llvm.spv.")

MODEL("llvm.spv.generic.cast.to.ptr.explicit.p0", void *, void *p) { return __model_is_private((ulong)p) ? p : 0; }
MODEL("llvm.spv.generic.cast.to.ptr.explicit.p3", void *, void *p) { return __model_is_local((ulong)p) ? p : 0; }
MODEL("llvm.spv.generic.cast.to.ptr.explicit.p1", void *, void *p) {
  return __model_is_local((ulong)p) || __model_is_private((ulong)p) ? 0 : p;
}

// The same, as LLVM 19 and 20 spell them.
MODEL("__spirv_GenericCastToPtrExplicit_ToPrivate", void *, void *p, int space) {
  return __model_is_private((ulong)p) && space == 7 ? p : 0;
}
MODEL("__spirv_GenericCastToPtrExplicit_ToLocal", void *, void *p, int space) {
  return __model_is_local((ulong)p) && space == 4 ? p : 0;
}
MODEL("__spirv_GenericCastToPtrExplicit_ToGlobal", void *, void *p, int space) {
  return __model_is_local((ulong)p) || __model_is_private((ulong)p) || space != 5 ? 0 : p;
}

static memory_scope scope_of(uint scope) {
  const memory_scope scopes[] = {memory_scope_all_svm_devices, memory_scope_device, memory_scope_work_group,
                                 memory_scope_sub_group, memory_scope_work_item};
  expect(scope < 5);
  return scopes[scope];
}

static memory_order order_of(uint semantics) {
  uint bit = semantics & 0x1f;
  expect(__builtin_popcount(bit) <= 1 && bit != 1 && semantics <= 0xfff);
  return bit == 0x2    ? memory_order_acquire
         : bit == 0x4  ? memory_order_release
         : bit == 0x8  ? memory_order_acq_rel
         : bit == 0x10 ? memory_order_seq_cst
                       : memory_order_relaxed;
}

static uint flags_of(uint semantics) {
  return (semantics & 0x100 ? CLK_LOCAL_MEM_FENCE : 0) | (semantics & 0x200 ? CLK_GLOBAL_MEM_FENCE : 0) |
         (semantics & 0x800 ? CLK_IMAGE_MEM_FENCE : 0);
}

MODEL("__spirv_MemoryBarrier", void, uint scope, uint semantics) {
  __model_fence(flags_of(semantics), order_of(semantics), scope_of(scope));
}

// The order reaches only the memories that the semantics name.
static void note(uint scope, uint semantics) {
  __model_fence(flags_of(semantics), order_of(semantics), scope_of(scope));
  __model_atomic(memory_order_relaxed, scope_of(scope));
  __model_fence(flags_of(semantics), order_of(semantics), scope_of(scope));
}

#define MODIFY(name, T, value) \
  MODEL("__spirv_Atomic" name, T, T *object, uint scope, uint semantics, T operand) { \
    T old = *object; \
    *object = value; \
    note(scope, semantics); \
    return old; \
  }

#define ANY_TYPE(suffix, T) \
  MODIFY("Exchange" suffix, T, operand) \
  MODEL("__spirv_AtomicLoad" suffix, T, T *object, uint scope, uint semantics) { \
    expect(!(semantics & 0xc)); \
    T value = *object; \
    note(scope, semantics); \
    return value; \
  } \
  MODEL("__spirv_AtomicStore" suffix, void, T *object, uint scope, uint semantics, T value) { \
    expect(!(semantics & 0xa)); \
    *object = value; \
    note(scope, semantics); \
  }

#define INTEGER(suffix, U, S) \
  ANY_TYPE(suffix, U) \
  MODIFY("IAdd" suffix, U, old + operand) \
  MODIFY("ISub" suffix, U, old - operand) \
  MODIFY("And" suffix, U, old & operand) \
  MODIFY("Or" suffix, U, old | operand) \
  MODIFY("Xor" suffix, U, old ^ operand) \
  MODIFY("UMin" suffix, U, operand < old ? operand : old) \
  MODIFY("UMax" suffix, U, operand > old ? operand : old) \
  MODIFY("SMin" suffix, S, operand < old ? operand : old) \
  MODIFY("SMax" suffix, S, operand > old ? operand : old) \
  MODEL("__spirv_AtomicCompareExchange" suffix, U, U *object, uint scope, uint equal, uint unequal, U value, U comparator) { \
    /* A failure only loads, and may be no stronger than a success. */ \
    expect(!(unequal & 0xc) && order_of(unequal) <= order_of(equal)); \
    U old = *object; \
    *object = old == comparator ? value : old; \
    note(scope, old == comparator ? equal : unequal); \
    return old; \
  }

INTEGER(".i32", uint, int)
INTEGER(".i64", ulong, long)
ANY_TYPE(".f16", half)
ANY_TYPE(".f32", float)
ANY_TYPE(".f64", double)

// LLVM 22 makes a barrier that names no memory of its own fence, and a plain access of its atomic load or store.
#define LOST(instruction) \
  MODEL(instruction, void, constant char *scope, memory_order order, constant char *metadata) {}

LOST("fence")
LOST("load atomic")
LOST("store atomic")
