#ifndef __FLOATTY_STDIO_H
#define __FLOATTY_STDIO_H
#include <__types.h>
#include <stdarg.h>

typedef __floatty_FILE FILE;
typedef long long fpos_t;

#define EOF (-1)
#define BUFSIZ 1024
#define FOPEN_MAX 20
#define FILENAME_MAX 1024
#define L_tmpnam 1024
#define TMP_MAX 26
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
extern FILE *stdin;
#define stdin stdin
extern FILE *stdout;
#define stdout stdout
extern FILE *stderr;
#define stderr stderr

/* As in a real library, the compiler knows the format functions by name. */
int printf(const char *, ...), scanf(const char *, ...), vprintf(const char *, va_list),
    vscanf(const char *, va_list), fprintf(FILE *, const char *, ...),
    fscanf(FILE *, const char *, ...), vfprintf(FILE *, const char *, va_list),
    vfscanf(FILE *, const char *, va_list);
int sprintf(char *, const char *, ...);
int vsprintf(char *, const char *, va_list);
int sscanf(const char *, const char *, ...);
int vsscanf(const char *, const char *, va_list);
int snprintf(char *, size_t, const char *, ...) __floatty_format(__printf__, 3, 4);
int vsnprintf(char *, size_t, const char *, va_list) __floatty_format(__printf__, 3, 0);

int remove(const char *), puts(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);
FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *), fflush(FILE *), fgetc(FILE *), getc(FILE *), feof(FILE *), ferror(FILE *);
void rewind(FILE *), clearerr(FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);
char *fgets(char *, int, FILE *);
int fputc(int, FILE *), putc(int, FILE *), ungetc(int, FILE *);
int fputs(const char *, FILE *);
int getchar(void);
int putchar(int);
size_t fread(void *, size_t, size_t, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);
int fgetpos(FILE *, fpos_t *);
int fsetpos(FILE *, const fpos_t *);
int fseek(FILE *, long, int);
long ftell(FILE *);
void perror(const char *);
#if __STDC_VERSION__ < 201112L
char *gets(char *);
#endif

#ifndef __STRICT_ANSI__
int fileno(FILE *), pclose(FILE *);
FILE *fdopen(int, const char *);
FILE *popen(const char *, const char *);
int asprintf(char **, const char *, ...) __floatty_format(__printf__, 2, 3);
int vasprintf(char **, const char *, va_list) __floatty_format(__printf__, 2, 0);
#endif

#ifdef _WIN32
int fopen_s(FILE **, const char *, const char *);
FILE *_popen(const char *, const char *);
int _fileno(FILE *), _pclose(FILE *), _snprintf(char *, size_t, const char *, ...),
    sprintf_s(char *, size_t, const char *, ...), _vsnprintf(char *, size_t, const char *, va_list),
    vsprintf_s(char *, size_t, const char *, va_list);
#endif
#endif
