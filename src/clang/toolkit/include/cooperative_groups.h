/* Groups of threads, and their collective operations. */
#pragma once
#pragma GCC system_header

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {
struct thread_group {
    void sync() const;
    unsigned size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {
    static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};
struct grid_group : thread_group {
    unsigned long long block_rank() const, num_blocks() const;
    bool is_valid() const;
};
struct coalesced_group : thread_group {
    unsigned meta_group_size() const, meta_group_rank() const, ballot(int) const;
    int any(int) const, all(int) const;
    template <class T> T shfl(T, int) const;
    template <class T> T shfl_up(T, int) const;
    template <class T> T shfl_down(T, int) const;
};
template <unsigned count, class Parent = void> struct thread_block_tile : coalesced_group {
    static constexpr unsigned size() { return count; }
    static constexpr unsigned num_threads() { return count; }
    template <class T> T shfl_xor(T, int) const;
};
thread_block this_thread_block();
grid_group this_grid();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &, unsigned);
template <unsigned count> thread_block_tile<count> tiled_partition(const thread_group &);
void sync(const thread_group &);

#define __FUNCTOR(name) template <class T> struct name { T operator()(T, T) const; };
__FUNCTOR(plus) __FUNCTOR(less) __FUNCTOR(greater) __FUNCTOR(bit_and) __FUNCTOR(bit_or) __FUNCTOR(bit_xor)
/* The call makes `op` device code. */
#define __COLLECTIVE(name) \
    template <class T, class Op = plus<T>> \
    auto name(const thread_group &, T value, Op op = Op()) -> decltype(op(value, value)) { \
        return op(value, value); \
    }
__COLLECTIVE(reduce) __COLLECTIVE(inclusive_scan) __COLLECTIVE(exclusive_scan)
}
#pragma clang force_cuda_host_device end
