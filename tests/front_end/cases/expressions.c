#include "assertions.h"

int i, *p;
void *untyped;
const char *text;
float f;
struct { unsigned narrow : 3; unsigned whole : sizeof(int) * 8; } bits;

ASSERT(1 + 2 * 3 - 8 / 2 % 3 == 6 && (1 << 2 + 1) == 8 && (6 & 3 | 8 ^ 1) == 11);
ASSERT((0 ? 1 : 0 ? 2 : 3) == 3 && (0 ?: 4) == 4 && (1 || 1 / 0));
ASSERT(-1 < 0 && -1 > 0u && (unsigned char)257 == 1 && (_Bool)0.5 == 1 && (int)2.9 == 2);
ASSERT('\x41' == 'A' && sizeof "a\n" "\101" == 4 && sizeof(L"ab") == 3 * sizeof(L'a'));
ASSERT(sizeof R"(a"\n)" == 5 && sizeof(LR"x(()")x") == 4 * sizeof(L'a') && sizeof R"(
#if /*
)" == 9);

HAS_TYPE(+bits.narrow, int);
HAS_TYPE(+(bits.whole), unsigned);
HAS_TYPE(p - p, __PTRDIFF_TYPE__);
HAS_TYPE(1 [p], int);
HAS_TYPE(&p[1] + 1, int *);
HAS_TYPE(i ? p : 0, int *);
HAS_TYPE(i ? p : (void *)0, int *);
HAS_TYPE(i ? p : untyped, void *);
HAS_TYPE(i ? text : untyped, const void *);
HAS_TYPE(!p, int);
HAS_TYPE((i, "abc"), char *);
HAS_TYPE(i = f, int);
HAS_TYPE(f += 1.0, float);
HAS_TYPE(i ? f : i ? 1 : 2.0, double);
HAS_TYPE(__real__(f * 1.0i), double);
HAS_TYPE(sizeof(int){0}, __SIZE_TYPE__);

ASSERT(_Generic(f, default: 0, float: 1, double: 2) == 1);
ASSERT(_Generic(text, char *: 1, const char *: 2) == 2 && _Generic("", char *: 1, default: 2) == 1);
HAS_TYPE(__builtin_choose_expr(sizeof f == 1, p, f), float);

HAS_TYPE(__builtin_sqrtf(1), float);
HAS_TYPE(__builtin_cabsl(1), long double);
HAS_TYPE(__builtin_modf(1, 0), double);
HAS_TYPE(__builtin_expect(i, 0), long);
HAS_TYPE(__atomic_load_n(&p, 0), int *);
HAS_TYPE(__atomic_store(&f, &f, 0), void);
HAS_TYPE(__atomic_exchange(&f, &f, &f, 0), void);
HAS_TYPE(__c11_atomic_exchange((_Atomic(float) *)0, 1, 0), float);
HAS_TYPE(__builtin_elementwise_atan2(f, f), float);
ASSERT(__builtin_ffs(-8) == 4 && __builtin_ffsll(0) == 0 && __builtin_strlen("a" "b\0c") == 2);
int is_recent(void) { return __builtin_available(macOS 10.12.1, iOS 10, *) ? 1 : 0; }
HAS_TYPE(__sync_fetch_and_add(p, 1), int);
ASSERT(__builtin_popcount(7) == 3 && __builtin_ctzl(8) == 3 && __builtin_bswap16(0x0102) == 0x0201);
ASSERT(__builtin_clzll(1) == 63 && __builtin_isinf(__builtin_huge_valf()) && __builtin_constant_p(1));
ASSERT(__builtin_fmax(1, 2) == 2 && __builtin_fminf(1, 2) == 1 && __builtin_fmin(__builtin_nan(""), 3) == 3);
ASSERT(__builtin_signbit(__builtin_fmin(0., -0.)) && !__builtin_signbit(__builtin_fmax(-0., 0.)));
ASSERT(__builtin_isnormal(1e-37f) && __builtin_issubnormal(1e-39f) && __builtin_iszero(-0.));
ASSERT(__builtin_isinf_sign(-__builtin_inf()) == -1 && __builtin_isinf_sign(-1.) == 0);
ASSERT(__builtin_fpclassify(1, 2, 3, 4, 5, 1e-39f) == 4 && __builtin_fpclassify(1, 2, 3, 4, 5, 0.) == 5);
ASSERT(__builtin_isgreater(2., 1) && __builtin_islessequal(1.f, 1.) && !__builtin_islessgreater(1., 1.));
ASSERT(__builtin_isunordered(1., __builtin_nan("")) && !__builtin_isless(1., __builtin_nan("")));
HAS_TYPE(i ? p : &f, void *);
ASSERT(__builtin_classify_type(f) == 8 && __builtin_classify_type(p) == 5);

__attribute__((overloadable)) char pick(float);
__attribute__((overloadable)) short pick(double);
__attribute__((overloadable)) long pick(int);
__attribute__((overloadable)) void *pick(const char *);
HAS_TYPE(pick(f), char);
HAS_TYPE(pick(1.0), short);
HAS_TYPE(pick('a'), long);
HAS_TYPE(pick((short)1), long);
HAS_TYPE(pick(""), void *);
