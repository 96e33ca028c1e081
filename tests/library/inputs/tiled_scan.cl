int inclusive_sum(int x) { return work_group_scan_inclusive_add(x); }
int exclusive_sum(int x) { return work_group_scan_exclusive_add(x); }
int whole_sum(int x) { return work_group_reduce_add(x); }
