/* The ways in which a format reaches a call. */
int printf(const char *, ...);
int scanf(const char *, ...);
char *translate(const char *) __attribute__((format_arg(1)));
char *plural(const char *, const char *) __attribute__((format_arg(1), format_arg(2)));
char *untracked(const char *);

#define PRI_LONG "l" "d"
#define LINE(text) "line " text "\n"
#define WHOLE "%s and %y"
#define SAY(...) printf(__VA_ARGS__)
#define SHOW(x) printf(#x " = %d\n", x)
#define ONE 1

static const char array[] = "%d";
static const char roomy[16] = "%d";
static const char tight[2] = "%d";
static const char *const pointer = "%d %y";
static const char *changing = "%d";
static char writable[] = "%d";

void literals(int i, long l, double d) {
    printf("%" PRI_LONG "\n", l);
    printf("%" PRI_LONG "\n", i);
    printf("first "
           "second %y"
           "third %d\n", i);
    printf("a\tb\x41\101 %+s\n", "text");
    printf("split \
%#d\n", i);
    printf("\u00e9 é %y");
    printf("\x25" "d", d);
    printf(u8"%d", d);
    printf(("%d"), d);
    printf((const char *)"%d", d);
    printf(LINE("%d %y"), i);
    printf(WHOLE, "text");
    printf("%d\0%d", i, i);
    printf("");
    printf("", i);
    printf("%d %d", i);
    printf("%d", i, i, i);
    printf("%*d", l, i);
    printf("%.*d", d, i);
    printf("%2$d", i, i);
    scanf("%[a-z", writable);
    scanf("%[a-z" "0-9", writable);
}

void macros(int i, double d) {
    SAY("%d", d);
    SAY("%y");
    SAY("%d",
        i,
        i);
    SHOW(d);
    SHOW(i % 2);
    printf("%s", ONE);
    printf("%s", __LINE__);
    printf("%d", __func__);
    printf(__FILE__ "%s", i);
}

void variables(int i, double d) {
    const char local[] = "%s";
    const char *const near = "%f";
    printf(array, i);
    printf(array, d);
    printf(array);
    printf(array, i, i);
    printf(roomy, i);
    printf(roomy, d);
    printf(tight, i);
    printf(pointer, d);
    printf(changing, d);
    printf(writable, d);
    printf(local, i);
    printf(near, i);
}

void choices(int i, double d) {
    printf(i ? "%d" : "%f", d);
    printf(i ? "%y" : "%f %", d);
    printf(i ? "%d" : "none", i);
    printf(i ? "%d" : "%d %d", i, i, i);
    printf(i ? "none" : "nor here", i);
    printf(1 ? "%f" : "%s", d);
    printf(0 ? "%f" : "%s", d);
    printf(i ? array : i > 1 ? "%f" : "%s", d);
    printf(i ? "%d" : changing, d);
    printf(i ? changing : "%d", d);
    printf(i ? "%d" : changing, i, i);
    printf(i ? "%d" : 0, d);
    printf(changing ?: "%d", d);
    printf(_Generic(d, double: "%d", default: "%f"), d);
    printf(__builtin_choose_expr(1, "%s", "%f"), d);
    printf((i, "%d"), d);
}

void indirect(int i, double d) {
    printf("%s %d" + 3, i);
    printf("%s %d" + 3, d);
    printf(1 + "%s %y" + 2);
    printf("%s %d" + 4 - 1, d);
    printf(&"%s %d"[3], d);
    printf("%s %d" + i, d);
    printf("%d" + 9, d);
    printf(translate("%d"), d);
    printf(translate(i ? "%y" : array), d);
    printf(plural("one", "%d"), i);
    printf(plural("%s", "%d"), i);
    printf(untracked("%d"), d);
}

int unreached(int i, double d) {
    if (0)
        printf("%d", d);
    (void)sizeof(printf("%d", d));
    (void)(0 && printf("%d", d));
    (void)_Generic(i, int: 0, default: printf("%d", d));
    (void)__builtin_choose_expr(1, 0, printf("%d", d));
    return 0;
    printf("%d", d);
}

void silenced(int i, double d) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-extra-args"
    printf("%d", i, i);
    printf("%d", d);
#pragma GCC diagnostic ignored "-Wformat"
    printf("%d", d);
    printf("%y");
    printf("%d");
#pragma GCC diagnostic pop
    printf("%d", i, i);
}
