/* The same for what OpenCL C 2.0 added. */
kernel void run(global atomic_int *a, global atomic_float *f, global float *p, float x, global atomic_flag *fl) {
    atomic_fetch_add_explicit(a, x, memory_order_relaxed, memory_scope_device);
    atomic_store(f, x * 0.1);
    float y = atomic_load(a) + work_group_reduce_add(x) * 2.0;
    int e = 0;
    atomic_compare_exchange_strong(a, &e, 1);
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    float *g = p;
    y = *to_global(g) * 0.5;
    atomic_flag_test_and_set(fl);
    y = get_global_linear_id();
}
