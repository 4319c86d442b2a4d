#ifndef __FLOATTY_TIME_H
#define __FLOATTY_TIME_H
#include <__types.h>

#if defined __linux__ || defined _WIN32
typedef long clock_t;
#else
typedef unsigned long clock_t;
#endif

#if defined __AVR__
typedef unsigned long time_t;
#elif defined __linux__ || __SIZEOF_LONG__ == 8
typedef long time_t;
#else
typedef long long time_t;
#endif

#ifdef _WIN32
#define CLOCKS_PER_SEC ((clock_t)1000)
#elif defined __unix__ || defined __APPLE__
#define CLOCKS_PER_SEC ((clock_t)1000000)
#else
#define CLOCKS_PER_SEC 100
#endif
#define TIME_UTC 1

struct timespec { time_t tv_sec; long tv_nsec; };
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };

clock_t clock(void);
double difftime(time_t, time_t);
time_t mktime(struct tm *), timegm(struct tm *);
time_t time(time_t *);
int timespec_get(struct timespec *, int), timespec_getres(struct timespec *, int);
char *asctime(const struct tm *);
char *ctime(const time_t *);
struct tm *gmtime(const time_t *), *localtime(const time_t *),
    *gmtime_r(const time_t *, struct tm *), *localtime_r(const time_t *, struct tm *);
size_t strftime(char *, size_t, const char *, const struct tm *);
#endif
