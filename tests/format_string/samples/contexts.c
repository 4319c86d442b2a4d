int printf(const char *, ...), sprintf(char *, const char *, ...);

void contexts(char *s, double d) {
    printf("%d", d);
    __builtin_printf("%d", d);
    sprintf(s, "%d", d);
    (void)sizeof(printf("%d", d));
    __typeof__(printf("%d", d)) count;
    (void)_Generic(printf("%d", d), int: 1);
    (void)_Generic(1, int: 1, long: printf("%d", d));
    if (0) printf("%d", d);
}
