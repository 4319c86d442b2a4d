#ifndef __FLOATTY_STDLIB_H
#define __FLOATTY_STDLIB_H
#include <__types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#ifdef _WIN32
#define RAND_MAX 0x7fff
#else
#define RAND_MAX __INT_MAX__
#endif
extern size_t __floatty_mb_cur_max;
#define MB_CUR_MAX __floatty_mb_cur_max

typedef struct { int quot, rem; } div_t;
div_t div(int, int);
int abs(int), atoi(const char *);
typedef struct { long quot, rem; } ldiv_t;
ldiv_t ldiv(long, long);
long labs(long), atol(const char *);
typedef struct { long long quot, rem; } lldiv_t;
lldiv_t lldiv(long long, long long);
long long llabs(long long), atoll(const char *);
long strtol(const char *, char **, int);
long long strtoll(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
double atof(const char *);
float strtof(const char *, char **);
#if __STDC_VERSION__ >= 202311L
int strfromf(char *, size_t, const char *, float);
#endif
double strtod(const char *, char **);
#if __STDC_VERSION__ >= 202311L
int strfromd(char *, size_t, const char *, double);
#endif
long double strtold(const char *, char **);
#if __STDC_VERSION__ >= 202311L
int strfroml(char *, size_t, const char *, long double);
#endif

int rand(void);
void srand(unsigned);
void *malloc(size_t);
void *calloc(size_t, size_t), *aligned_alloc(size_t, size_t);
void *realloc(void *, size_t);
void free(void *);
void abort(void) __attribute__((__noreturn__));
void exit(int) __attribute__((__noreturn__));
void _Exit(int) __attribute__((__noreturn__));
void quick_exit(int) __attribute__((__noreturn__));
int atexit(void (*)(void));
int at_quick_exit(void (*)(void));
char *getenv(const char *);
int system(const char *);
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
int mblen(const char *, size_t);
int mbtowc(wchar_t *, const char *, size_t);
int wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t);
size_t wcstombs(char *, const wchar_t *, size_t);

#if __STDC_VERSION__ >= 202311L
void free_sized(void *, size_t);
void free_aligned_sized(void *, size_t, size_t);
size_t memalignment(const void *);
#endif

#ifndef __STRICT_ANSI__
void *alloca(size_t);
double drand48(void);
long random(void), lrand48(void), mrand48(void);
void srand48(long);
void srandom(unsigned);
int posix_memalign(void **, size_t, size_t);
#endif
#endif
