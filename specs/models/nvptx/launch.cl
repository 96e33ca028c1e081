// What a launch tells its threads.

// The variables that a runtime may write.
global ulong global_offset[3] MODELS_VARIABLE("__clc_global_offset");
global uint work_dim MODELS_VARIABLE("__clc_work_dim");

MODEL("launch", bool, void) {
  // The first launch is by a runtime that writes neither.
  static global uint unwritten_work_dim;
  if (__launch_number() == 0) {
    unwritten_work_dim = work_dim;
    return true;
  }
  bool has_whole_blocks = true;
  for (uint dim = 0; dim < 3; ++dim) {
    global_offset[dim] = __launch_offset(dim);
    has_whole_blocks &= __launch_global_size(dim) % __launch_local_size(dim) == 0;
  }
  // Only where the sizes do not tell.
  uint dimensions = __launch_dimensions();
  work_dim = dimensions > 1 && __launch_global_size(dimensions - 1) == 1 ? dimensions : unwritten_work_dim;
  return has_whole_blocks && __launch_lanes() == 32;
}

// Launches take turns between a processor before sm_70 and one after.
MODEL("llvm.nvvm.reflect", int, constant char *name) {
  return !__model_contains(name, "__CUDA_ARCH") ? 0 : __launch_number() % 2 ? 600 : 800;
}

#define DIMENSION(name, dim) \
  MODEL("llvm.nvvm.read.ptx.sreg.tid." name, uint, void) { return __launch_local_id(dim); } \
  MODEL("llvm.nvvm.read.ptx.sreg.ntid." name, uint, void) { return __launch_local_size(dim); } \
  MODEL("llvm.nvvm.read.ptx.sreg.ctaid." name, uint, void) { return __launch_group(dim); } \
  MODEL("llvm.nvvm.read.ptx.sreg.nctaid." name, uint, void) { \
    return __launch_global_size(dim) / __launch_local_size(dim); \
  }

DIMENSION("x", 0)
DIMENSION("y", 1)
DIMENSION("z", 2)
