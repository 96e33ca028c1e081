// What a dispatch tells its work-items.

// The hidden kernel arguments of code object version 5, as LLVM's AMDGPU guide lays them out.
static global struct {
  uint block_count[3];
  ushort group_size[3], remainder[3];
  ulong reserved[2], global_offset[3];
  ushort grid_dims, padding[3];
} hidden;

// The start of HSA's kernel dispatch packet.
static global struct {
  ushort header, setup, group_size[3], reserved;
  uint grid_size[3];
} packet;

MODEL("launch", bool, void) {
  packet.setup = __launch_dimensions();
  for (uint dim = 0; dim < 3; ++dim) {
    packet.group_size[dim] = __launch_local_size(dim);
    packet.grid_size[dim] = __launch_global_size(dim);
    hidden.block_count[dim] = __launch_global_size(dim) / __launch_local_size(dim);
    hidden.group_size[dim] = __launch_local_size(dim);
    hidden.remainder[dim] = __launch_global_size(dim) % __launch_local_size(dim);
    hidden.global_offset[dim] = __launch_offset(dim);
    hidden.padding[dim] = hidden.reserved[dim % 2] = -1;
  }
  hidden.grid_dims = __launch_dimensions();
  return __launch_lanes() == 32 || __launch_lanes() == 64;
}

MODEL("llvm.amdgcn.implicitarg.ptr", global void *, void) { return &hidden; }
MODEL("llvm.amdgcn.dispatch.ptr", global void *, void) { return &packet; }

#define DIMENSION(name, dim) \
  MODEL("llvm.amdgcn.workitem.id." name, uint, void) { return __launch_local_id(dim); } \
  MODEL("llvm.amdgcn.workgroup.id." name, uint, void) { return __launch_group(dim); }

DIMENSION("x", 0)
DIMENSION("y", 1)
DIMENSION("z", 2)
