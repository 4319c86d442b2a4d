/* Arguments whose form matters as well as their type. */
int printf(const char *, ...);
int scanf(const char *, ...);

typedef __SIZE_TYPE__ size_t;
typedef __WCHAR_TYPE__ wchar_t;
typedef __INT64_TYPE__ int64_t;
typedef unsigned char byte;
typedef const char *text;

enum colour { RED, GREEN };
enum sign { MINUS = -1, PLUS = 1 };
enum __attribute__((packed)) small { TINY };
enum big { HUGE_ONE = 1LL << 40 };

struct bits {
    int narrow : 3;
    unsigned flag : 1;
    _Bool truth : 1;
    short half : 9;
    long small : 5;
    unsigned long long word : 32;
    unsigned long long wide : 40;
    enum colour colour : 2;
};

void enumerations(enum colour colour, enum sign sign, enum small small, enum big big) {
    printf("%d %u %d %d", colour, sign, small, RED);
    printf("%ld", colour);
    printf("%ld", RED);
    printf("%hhd %hd", colour, small);
    printf("%s", sign);
#ifndef _MSC_VER
    printf("%d", big);
    printf("%lld", big);
#endif
    printf("%f", GREEN);
    scanf("%u", &colour);
    scanf("%d", &colour);
    scanf("%d", &small);
    scanf("%hhu", &small);
}

void fields(struct bits b, struct bits *p) {
    printf("%d %u %d %d", b.narrow, b.flag, b.truth, b.colour);
    printf("%ld", b.narrow);
    printf("%ld", b.small);
    printf("%d", p->small);
    printf("%d", (p->small));
    printf("%u", b.word);
    printf("%llu", b.word);
    printf("%llu", b.wide);
    printf("%u", b.wide);
    printf("%hhd", b.half);
    printf("%hd", b.half);
    printf("%hhd", b.small);
    printf("%c", b.truth);
    printf("%c", b.flag);
    printf("%c", b.narrow);
    printf("%ld", b.small + 0L);
    printf("%ld", (long)b.small);
}

void characters(char c, short s, int i, _Bool b) {
    printf("%c %d %hhd %x", 'a', 'a', 'a', '\n');
    printf("%hd", 'a');
    printf("%hd", ('a'));
    printf("%hd", 'ab');
    printf("%hd", '\377');
    printf("%hd", L'a');
    printf("%lc", L'a');
    printf("%s", 'a');
    printf("%hhd", s);
    printf("%hhd", (s));
    printf("%hhd", s + 1);
    printf("%hhd", (short)i);
    printf("%hhd", i ? s : s);
    printf("%hd", c);
    printf("%c", b);
    printf("%c", i < 1);
    printf("%c", !i);
    printf("%c", (i && c));
    printf("%c", (i < 1) | (i > 2));
    printf("%c", (i < 1) + '0');
    printf("%c", +(i < 1));
    printf("%c", (int)b);
    printf("%c", i ? b : !i);
    printf("%c", i ? 'y' : 'n');
    printf("%c", (i, b));
}

void pointers(char buffer[8], text name, const int *fixed, volatile int *shared, byte *bytes) {
    char line[80], grid[2][3];
    int numbers[4], (*call)(const char *, ...) = printf;
    struct bits b;
    printf("%s %s %s %s", buffer, name, bytes, grid[1]);
    printf("%s", &line);
    printf("%s", grid);
    printf("%s", numbers);
    printf("%s", (void *)0);
    printf("%s", 0);
    printf("%p", 0);
    printf("%p %p %p %p", call, printf, numbers, &b);
    printf("%d", b);
    printf("%ls", L"wide");
    printf("%s", L"wide");
    printf("%n", fixed);
    printf("%n", shared);
    scanf("%d", fixed);
    scanf("%s", name);
    scanf("%s", "literal");
    scanf("%d", line);
    scanf("%79s %d", line, numbers);
    scanf("%d", *numbers);
}

void numbers(size_t size, int64_t wide, byte small, float f, long double big, _Complex double z) {
    printf("%zu %zu %td", size, sizeof f, &f - &f);
    printf("%d", size);
    printf("%d", sizeof f);
    printf("%ld", wide);
    printf("%lld", wide);
    printf("%f", small);
    printf("%f %lf %Lf", f, f * 2, big);
    printf("%d", f);
    printf("%Lf", f * 2.0);
    printf("%f", 1 + big);
    printf("%f", z);
    printf("%f", __real__ z);
    scanf("%f", &big);
    scanf("%lf", &f);
}
