/* Enumerators that are not `int`, complex pairs, and overloads by pragma. */
float f;
double d;
enum Fixed : unsigned { FIXED = 0x7ffffff1 } fixed;
enum Wide { WIDE = 0x7fffffffffffff1 };

#pragma clang attribute push(__attribute__((overloadable)), apply_to = function)
#pragma clang attribute inner.push(__attribute__((noinline)), apply_to = function)
#pragma clang attribute inner.pop
float either(float);
double either(double);
#pragma clang attribute pop
double plain(double);

void cases(void) {
    f = FIXED;
    f = WIDE;
    f = fixed;
    { _Complex double wide = {f, f}; }
    { _Complex float narrow = {f, d,}; }
    { _Complex double whole = {f,}; }
    f = either(f);
    f = either(d);
    f = plain(f);
}
