#include "assertions.h"

int long unsigned volatile long shuffled;
HAS_TYPE(shuffled, volatile unsigned long long);
int (*(*table[3])(int))[4];
HAS_TYPE(*table[0](1), int[4]);
void (*install(int, void (*)(int)))(int);
HAS_TYPE(install(0, 0), void (*)(int));
float adjust(float array[static 3], int function(void), int (), int(*));
HAS_TYPE(adjust, float(float *, int (*)(void), int (*)(), int *));

typedef float real;
typedef real row[3];
const row constant_row;
HAS_TYPE(constant_row[0], const float);
void shadows(int real) { HAS_TYPE(real, int); }
void restores(void) {
    { double real; HAS_TYPE(real, double); }
    real value;
    HAS_TYPE(value, float);
    for (long real = 0; real < 1; real++) { HAS_TYPE(real, long); }
    real: value = 0;
}

extern int completed[];
int completed[5];
extern int completed[];
ASSERT(COUNT(completed) == 5);

float old_style(a, b, c) float a; char *b; {
    HAS_TYPE(a, float);
    HAS_TYPE(b, char *);
    HAS_TYPE(c, int);
    return a;
}

struct outer {
    int first;
    union { float as_float; struct { short low, high; }; };
    double tail[];
};
HAS_TYPE(((struct outer *)0)->high, short);
HAS_TYPE(((const struct outer *)0)->as_float, const float);
ASSERT(__builtin_offsetof(struct outer, high) == __builtin_offsetof(struct outer, low) + sizeof(short));
ASSERT(__builtin_offsetof(struct outer, tail[2]) == sizeof(struct outer) + 2 * sizeof(double));
ASSERT((unsigned long)&((struct outer *)0)->low == __builtin_offsetof(struct outer, as_float));
void inner_tags(void) {
    struct outer;
    struct outer { char only; };
    ASSERT(sizeof(struct outer) == 1);
}
ASSERT(sizeof(struct outer) > 1);

enum small { NONE, SOME = 7, MORE };
enum __attribute__((packed)) tiny { BYTE = 200 };
enum fixed : short { SHORT };
ASSERT(MORE == 8 && sizeof(SHORT) == sizeof(short));
#ifdef _MSC_VER
ASSERT(sizeof(enum tiny) == sizeof(int) && (enum small)-1 < 0);
#else
ASSERT(sizeof(enum tiny) == 1 && (enum small)-1 > 0);
#endif
HAS_TYPE(SOME, int);

typedef int byte __attribute__((__mode__(__QI__)));
HAS_TYPE((byte)0, signed char);
typedef float __attribute__((vector_size(4 * sizeof(float)))) quad;
HAS_TYPE((quad){0}[1], float);
typedef float triple __attribute__((ext_vector_type(3)));
ASSERT(sizeof(triple) == 4 * sizeof(float));
ASSERT(sizeof((triple){0}.xy) == 2 * sizeof(float));

__extension__ static __inline__ int __attribute__((unused)) decorated(void) __asm__("other");
[[deprecated]] int standard [[maybe_unused]];
_Alignas(16) _Atomic(int) atomic;
__asm__("");

void statements(int i) {
    __label__ done;
    static void *targets[] = {&&done};
    __auto_type inferred = 1.5f;
    HAS_TYPE(inferred, float);
    HAS_TYPE(({ int local = i; local * 2.0; }), double);
    switch (i) {
    case 1 ... 3: __attribute__((fallthrough));
    case 4: [[fallthrough]];
    default: break;
    }
    __asm__ volatile("" : "+r"(i) : : "memory");
    goto *targets[0];
done:;
}
