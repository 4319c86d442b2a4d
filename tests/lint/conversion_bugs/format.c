#include <stdarg.h>
#include <stdio.h>
void both(const char *, const char *, ...) __attribute__((format(printf, 1, 0), format(scanf, 2, 3)));
void kernel(const char *, ...) __attribute__((format(freebsd_kprintf, 1, 2)));
void cmn_err(int, const char *, ...) __attribute__((format(cmn_err, 2, 3)));
void first(float *p) { both("%y", "%f", p); } // reported
void second(float *p) { both("%d", "%lf", p); } // reported
void neither(float *p) { both("%d", "%f", p); }
__attribute__((format(printf, 1, 0))) void scan(const char *f, va_list l) { vscanf(f, l); } // reported
__attribute__((format(printf, 1, 0))) void print(const char *f, va_list l) { vprintf(f, l); }
void register_bits(int i, char *s) { kernel("%b %6D %#r %y", i, s, s, ":", i, i); }
void without_names(int i) { kernel("%b", i); } // reported
void wrong_names(int i) { kernel("%b", i, i); } // reported
void wrong_value(double d) { kernel("%r", d); } // reported
void solaris(double d) { cmn_err(0, "%d", d); } // reported
void solaris_bits(int i) { cmn_err(0, "%b %f", i, "", 1.0); }
