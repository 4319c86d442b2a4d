/* Loads and stores with a cache hint. */
#pragma once
#pragma GCC system_header

template <class T> struct __identity { typedef T type; };
template <class T> using __undeduced = typename __identity<T>::type;
#define __LOAD(name) template <class T> __device__ T name(const T *);
__LOAD(__ldca) __LOAD(__ldcg) __LOAD(__ldcs) __LOAD(__ldcv) __LOAD(__ldlu)
#define __STORE(name) template <class T> __device__ void name(T *, __undeduced<T>);
__STORE(__stcg) __STORE(__stcs) __STORE(__stwb) __STORE(__stwt)
