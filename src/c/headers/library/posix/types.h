#ifndef __FLOATTY_SYS_TYPES_H
#define __FLOATTY_SYS_TYPES_H
#include <__types.h>

typedef __PTRDIFF_TYPE__ ssize_t;
#if _FILE_OFFSET_BITS == 64 || !defined __GLIBC__
typedef __INT64_TYPE__ off_t;
#else
typedef long off_t;
#endif
typedef int pid_t;
typedef unsigned uid_t, gid_t, mode_t, useconds_t;
#endif
