// Calls that LLVM's SPIR-V back end knows by name, with arguments that the optimiser can move into the callee.
kernel void copies(global float *p, global int4 *q) {
  local float tile[64];
  local int4 wide[8];
  event_t event = async_work_group_copy(tile, p, 64, 0);
  event = async_work_group_strided_copy(wide, q, 8, 2, event);
  wait_group_events(1, &event);
  prefetch(p, 64);
  p[get_local_id(0)] = tile[0] + wide[1].x;
  event = async_work_group_copy(p, tile, 64, 0);
  event = async_work_group_strided_copy(q, wide, 8, 2, event);
  wait_group_events(1, &event);
}

kernel void atomics(global float *p, memory_order order, memory_scope scope) {
  local atomic_float sum;
  local atomic_int count;
  int expected = 0;
  atomic_store_explicit(&sum, 0.0f, order, scope);
  atomic_fetch_add_explicit(&count, 1, order, scope);
  atomic_compare_exchange_strong_explicit(&count, &expected, 2, order, order, scope);
  p[0] = atomic_exchange_explicit(&sum, 1.0f, order, scope) + atomic_load_explicit(&sum, order, scope);
}

kernel void collectives(global float *p) {
  local float whole, cosine;
  p[0] = work_group_scan_inclusive_add(1.0f) + work_group_broadcast(2.0f, 0) + work_group_reduce_max(3.0f);
  p[1] = sincos(p[1], &cosine) + modf(p[2], &whole) + pow(p[3], 2.5f) + vload4(0, p).x;
}
