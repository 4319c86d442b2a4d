#ifndef __FLOATTY_ERRNO_H
#define __FLOATTY_ERRNO_H
#include <__features.h>
int *__floatty_errno(void);
#define errno (*__floatty_errno())

/* The numbers that every library agrees on, and Linux's for the rest. */
@for N V: PERM,1 | NOENT,2 | SRCH,3 | INTR,4 | IO,5 | NXIO,6 | 2BIG,7 | NOEXEC,8 | BADF,9 | CHILD,10 | AGAIN,11 | NOMEM,12 | ACCES,13 | FAULT,14 | BUSY,16 | EXIST,17 | XDEV,18 | NODEV,19 | NOTDIR,20 | ISDIR,21 | INVAL,22 | NFILE,23 | MFILE,24 | NOTTY,25 | FBIG,27 | NOSPC,28 | SPIPE,29 | ROFS,30 | MLINK,31 | PIPE,32 | DOM,33 | RANGE,34
#define E$N $V
@end
@for N V: WOULDBLOCK,EAGAIN | DEADLK,35 | NAMETOOLONG,36 | NOSYS,38 | NOTEMPTY,39 | NODATA,61 | PROTO,71 | BADMSG,74 | OVERFLOW,75 | ILSEQ,84 | MSGSIZE,90 | NOTSUP,95 | NOBUFS,105 | TIMEDOUT,110 | ALREADY,114 | INPROGRESS,115 | CANCELED,125
#define E$N $V
@end
#endif
