#ifndef __FLOATTY_WCHAR_H
#define __FLOATTY_WCHAR_H
#include <__types.h>
#include <stdarg.h>
#include <stdint.h>

typedef __floatty_FILE FILE;
typedef __floatty_mbstate_t mbstate_t;
struct tm;
#define WEOF ((wint_t)-1)

int wprintf(const wchar_t *, ...), wscanf(const wchar_t *, ...),
    fwprintf(FILE *, const wchar_t *, ...), fwscanf(FILE *, const wchar_t *, ...),
    swprintf(wchar_t *, size_t, const wchar_t *, ...),
    swscanf(const wchar_t *, const wchar_t *, ...), vwprintf(const wchar_t *, va_list),
    vwscanf(const wchar_t *, va_list), vfwprintf(FILE *, const wchar_t *, va_list),
    vfwscanf(FILE *, const wchar_t *, va_list),
    vswprintf(wchar_t *, size_t, const wchar_t *, va_list),
    vswscanf(const wchar_t *, const wchar_t *, va_list);
wint_t fgetwc(FILE *), getwc(FILE *);
wchar_t *fgetws(wchar_t *, int, FILE *);
wint_t fputwc(wchar_t, FILE *), putwc(wchar_t, FILE *);
int fputws(const wchar_t *, FILE *);
int fwide(FILE *, int);
wint_t getwchar(void);
wint_t putwchar(wchar_t);
wint_t ungetwc(wint_t, FILE *);

float wcstof(const wchar_t *, wchar_t **);
double wcstod(const wchar_t *, wchar_t **);
long double wcstold(const wchar_t *, wchar_t **);
long wcstol(const wchar_t *, wchar_t **, int);
long long wcstoll(const wchar_t *, wchar_t **, int);
unsigned long wcstoul(const wchar_t *, wchar_t **, int);
unsigned long long wcstoull(const wchar_t *, wchar_t **, int);

wchar_t *wcscpy(wchar_t *, const wchar_t *), *wcscat(wchar_t *, const wchar_t *),
    *wcsncpy(wchar_t *, const wchar_t *, size_t), *wcsncat(wchar_t *, const wchar_t *, size_t),
    *wmemcpy(wchar_t *, const wchar_t *, size_t), *wmemmove(wchar_t *, const wchar_t *, size_t);
int wcscmp(const wchar_t *, const wchar_t *), wcscoll(const wchar_t *, const wchar_t *),
    wcsncmp(const wchar_t *, const wchar_t *, size_t),
    wmemcmp(const wchar_t *, const wchar_t *, size_t);
size_t wcsxfrm(wchar_t *, const wchar_t *, size_t);
wchar_t *wcschr(const wchar_t *, wchar_t), *wcsrchr(const wchar_t *, wchar_t);
size_t wcsspn(const wchar_t *, const wchar_t *), wcscspn(const wchar_t *, const wchar_t *);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *), *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wcstok(wchar_t *, const wchar_t *, wchar_t **);
wchar_t *wmemchr(const wchar_t *, wchar_t, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t);
size_t wcslen(const wchar_t *);
size_t wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);

wint_t btowc(int);
int wctob(wint_t);
int mbsinit(const mbstate_t *);
size_t mbrlen(const char *, size_t, mbstate_t *);
size_t mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t wcrtomb(char *, wchar_t, mbstate_t *);
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
size_t wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);
#endif
