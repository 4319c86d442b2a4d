#ifndef __FLOATTY_STRING_H
#define __FLOATTY_STRING_H
#include <__types.h>

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t),
    *memset(void *, int, size_t), *memset_explicit(void *, int, size_t);
void *memccpy(void *, const void *, int, size_t);
void *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);
char *strcpy(char *, const char *), *strcat(char *, const char *), *strtok(char *, const char *),
    *strncpy(char *, const char *, size_t), *strncat(char *, const char *, size_t);
int strcmp(const char *, const char *), strcoll(const char *, const char *);
int strncmp(const char *, const char *, size_t);
size_t strxfrm(char *, const char *, size_t);
char *strchr(const char *, int), *strrchr(const char *, int);
size_t strspn(const char *, const char *), strcspn(const char *, const char *);
char *strpbrk(const char *, const char *), *strstr(const char *, const char *);
char *strerror(int);
size_t strlen(const char *);
char *strdup(const char *);
char *strndup(const char *, size_t);

#ifndef __STRICT_ANSI__
size_t strnlen(const char *, size_t);
char *strtok_r(char *, const char *, char **);
int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
#endif

#ifdef _WIN32
char *_strdup(const char *);
int _stricmp(const char *, const char *);
int _strnicmp(const char *, const char *, size_t);
#endif
#endif
