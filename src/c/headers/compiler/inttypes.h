#ifndef __FLOATTY_INTTYPES_H
#define __FLOATTY_INTTYPES_H
#if __STDC_HOSTED__ && __has_include_next(<inttypes.h>)
#include_next <inttypes.h>
#else
#include <stdint.h>

/* With its keywords defined as numbers, #if can tell which type a macro names. */
@for K V: signed,+0 | unsigned,+0 | int,+0 | char,-2 | short,-1 | long,+1
#pragma push_macro("$K")
#define $K $V
@end

@for N T: 8,8 | 16,16 | 32,32 | 64,64 | LEAST8,_LEAST8 | LEAST16,_LEAST16 | LEAST32,_LEAST32 | LEAST64,_LEAST64 | FAST8,_FAST8 | FAST16,_FAST16 | FAST32,_FAST32 | FAST64,_FAST64 | MAX,MAX | PTR,PTR
@for V L: -2,hh | -1,h | 0, | 1,l | 2,ll
#if __INT$T_TYPE__ == $V
#define __FLOATTY_LENGTH_$N "$L"
#endif
@end
@for C: d | i | o | u | x | X | b | B
#define {PRI,SCN}$C$N __FLOATTY_LENGTH_$N "$C"
@end
@end

#pragma pop_macro("{signed,unsigned,int,char,short,long}")

typedef struct { intmax_t quot, rem; } imaxdiv_t;
intmax_t imaxabs(intmax_t);
imaxdiv_t imaxdiv(intmax_t, intmax_t);
@for F C: str,char | wcs,__WCHAR_TYPE__
intmax_t $Ftoimax(const $C *, $C **, int);
uintmax_t $Ftoumax(const $C *, $C **, int);
@end

#endif
#endif
