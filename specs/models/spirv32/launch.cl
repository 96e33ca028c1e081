// A size_t has 32 bits.
MODEL("launch", bool, void) { return (__launch_global_size(0) + __launch_offset(0)) >> 32 == 0; }
