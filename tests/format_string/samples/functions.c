/* The ways in which a function is known to take a format. */
typedef __builtin_va_list va_list;
typedef __SIZE_TYPE__ size_t;
typedef struct file FILE;

int printf(const char *, ...);
int fprintf(FILE *, const char *, ...);
int sprintf(char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...);
int asprintf(char **, const char *, ...);
int dprintf(int, const char *, ...);
int vprintf(const char *, va_list);
int vsnprintf(char *, size_t, const char *, va_list);
int fscanf(FILE *, const char *, ...);
int sscanf(const char *, const char *, ...);
int vsscanf(const char *, const char *, va_list);
static int scanf(const char *format, ...) { return *format; }

void note(int level, const char *, ...) __attribute__((format(printf, 2, 3)));
void vnote(const char *, va_list) __attribute__((__format__(__printf__, 1, 0)));
__attribute__((format(scanf, 1, 3))) void take(const char *, int, ...);
void gnu(const char *, ...) __attribute__((format(gnu_printf, 1, 2)));
void when(const char *) __attribute__((format(strftime, 1, 0)));
void later(const char *, ...);
void later(const char *, ...) __attribute__((format(printf, 1, 2)));
void later(const char *, ...);
void plain(const char *, ...);

void by_name(FILE *file, char *buffer, va_list list, double d) {
    fprintf(file, "%d", d);
    sprintf(buffer, "%d", d);
    snprintf(buffer, 8, "%d", d);
    asprintf(&buffer, "%d", d);
    dprintf(1, "%d", d);
    fscanf(file, "%f", &d);
    sscanf("%y", "%f", &d);
    scanf("%f", &d);
    vprintf("%d %*s", list);
    vprintf("%y %hf", list);
    vprintf("%hf", list);
    vprintf("%2$d", list);
    vprintf("", list);
    vsnprintf(buffer, 8, "%", list);
    vsscanf(buffer, "%0d", list);
    (printf)("%d", d);
    (*printf)("%d", d);
    (&printf)("%d", d);
    __builtin_printf("%d", d);
    __builtin_snprintf(buffer, 8, "%d", d);
    __builtin___sprintf_chk(buffer, 1, 8, "%d", d);
    __builtin___snprintf_chk(buffer, 8, 1, 8, "%d", d);
    __builtin___vsnprintf_chk(buffer, 8, 1, 8, "%y", list);
}

void by_attribute(va_list list, double d) {
    note(1, "%f", d);
    note(1, "%d", d);
    vnote("%d %y", list);
    take("%lf", 0, &d);
    take("%f", 0, &d);
    gnu("%d", d);
    when("%Y");
    later("%d", d);
    plain("%d", d);
    note(printf("%s", d), "%s", printf("%f", d));
}

struct logger {
    void (*write)(const char *, ...) __attribute__((format(printf, 1, 2)));
};
void (*hook)(const char *, ...) __attribute__((format(printf, 1, 2)));

void by_pointer(struct logger *logger, double d) {
    logger->write("%d", d);
    hook("%d", d);
    (*hook)("%d", d);
}
