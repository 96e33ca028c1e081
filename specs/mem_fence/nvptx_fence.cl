if (flags == 0 || order == memory_order_relaxed)
  return;

// Clang gives every NVPTX fence system scope, so these are written in PTX.
// membar is sequentially consistent, and the only fence before sm_70.
// Even at -O0, a test of the processor alone is resolved before the assembler
// sees the other branch.
#define FENCE(SCOPE, LEVEL) \
  if (__nvvm_reflect("__CUDA_ARCH") < 700) \
    __asm volatile("membar." LEVEL ";" ::: "memory"); \
  else if (order == __ATOMIC_SEQ_CST) \
    __asm volatile("membar." LEVEL ";" ::: "memory"); \
  else \
    __asm volatile("fence.acq_rel." SCOPE ";" ::: "memory")

bool wide = flags != CLK_LOCAL_MEM_FENCE;
if (wide && scope == __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES) {
  FENCE("sys", "sys");
} else if (wide && scope == memory_scope_device) {
  FENCE("gpu", "gl");
} else {
  FENCE("cta", "cta");
}
#undef FENCE
