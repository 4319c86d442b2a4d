#ifndef __FLOATTY_UNISTD_H
#define __FLOATTY_UNISTD_H
#include <sys/types.h>

#define _POSIX_VERSION 200809L
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int close(int), dup(int), fsync(int), isatty(int);
int dup2(int, int);
int pipe(int[2]);
int access(const char *, int);
int chdir(const char *), rmdir(const char *), unlink(const char *);
char *getcwd(char *, size_t);
pid_t fork(void), getpid(void), getppid(void);
uid_t getuid(void), geteuid(void);
unsigned alarm(unsigned), sleep(unsigned);
int usleep(useconds_t);
long sysconf(int);
void _exit(int) __attribute__((__noreturn__));

int getopt(int, char *const[], const char *);
extern char *optarg;
extern int opterr, optind, optopt;
#endif
