/* Conversions into, around and out of each group of built-in functions. */
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

constant sampler_t smp = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
float larger(float a, float b) { return a > b ? a : b; }

kernel void run(global float *p, global half *h, global double *d, local float4 *l,
                read_only image2d_t in, write_only image3d_t out,
                volatile global int *cnt, int n, global uchar *b) {
    size_t i = get_global_id(0);
    float x = p[i] * 0.5;
    x = x * M_PI + M_PI_F;
    x = pow(x, n) + native_sin(d[i]) + half_divide(x, 3.0);
    float4 v = vload4(i, p);
    v = fmax(v, 0.1f);
    v = clamp(v, 0, 1);
    v = mix(v, v.wzyx, x) + (float4)(d[0]);
    vstore4(v, x, p);
    vstore_half(x * 2.0, i, h);
    x += vload_half(i, h) + h[1];
    int q = convert_int_sat_rte(x) + as_int(x) + mad24(n, n, 1);
    q = sqrt(x);
    q = get_local_size(x);
    x = as_float(q) + q;
    x = NAN;
    x = INFINITY;
    x = DBL_MAX;
    x = HUGE_VAL;
    q = FLT_MAX;
    event_t e = async_work_group_copy(l, (global float4 *)p, 16, 0);
    wait_group_events(1, &e);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_add(cnt, x);
    atomic_inc(cnt);
    v = read_imagef(in, smp, (float2)(x, 1.0)) * 2;
    v = read_imagef(in, CLK_FILTER_NEAREST, (int2)(1, 2));
    write_imagef(out, (int4)(0), v);
    x = get_image_width(in);
    x = get_image_dim(in).x;
    float ip;
    x = fract(x, &ip) + dot(v, v) + length(v.xy) + ldexp(x, 2.5);
    int ex;
    d[0] = frexp(x, &ex);
    d[1] = fabs(x) + fabs(d[0]);
    v = shuffle(v, (uint4)(3,2,1,0));
    v = select(v, v, isless(v, v));
    uchar4 c = convert_uchar4_sat(v * 255.0f);
    vstore4(c, i, b);
    half hh = sin(h[0]);
    x = hh;
    hh = x;
    hh = HALF_MAX * M_PI_H;
    printf("%f %v4hlf %d\n", x, v, x);
    x = larger(d[0], 1.0);
    if (any(v > 0.0f) && isnan(x)) x = step(0.5f, x);
    x = max(x, 1.0f) + min(n, 3) + abs(n) + rsqrt(d[0]);
    prefetch(p, 4);
    x = sub_group_reduce_add(x);
}
