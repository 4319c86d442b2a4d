/* One function a line, so that an optimizer cannot share a call between two lines. */
float f, x, y, get(void), fabsf(float), sinf(float), sqrtf(float);
double d, e, fabs(double), sqrt(double), floor(double), sin(double), fmax(double, double), pow(double, double);
volatile float v;
_Complex float z, w;
short s;
int i, c;
long long ll;
static const double half = 0.5;
void print(int, ...);

void test12(void) { f = x + 1.5; }
void test13(void) { f = x * 3.0; }
void test14(void) { f = x / 3.0; }
void test15(void) { f *= 2.0; }
void test16(void) { f = c ? x : 1.0; }
void test17(void) { f = fabs(x); }
void test18(void) { i = x > 0.5; }
void test19(void) { i = c > 0.5; }
void test20(void) { i = s > 0.5; }
void test21(void) { f = (c ? x : 0.0f) * 3.0; }
void test22(void) { f = sqrt(x); }
void test23(void) { f = floor(x); }
void test24(void) { f = fmax(x, y); }
void test25(void) { f = -(double)x; }
void test26(void) { f = x * 0.1; }
void test27(void) { i = x > 0.1; }
void test28(void) { f = x * 3.0 + 1.0; }
void test29(void) { f = s * 3.0; }
void test30(void) { i = (int)(x * 3.0); }
void test31(void) { f = sin(x); }
void test32(void) { f = fabsf(x) * 3.0; }
void test33(void) { f = sinf(x) * 3.0; }
void test34(void) { f = sqrtf(x) * 3.0; }
void test35(void) { f = (float)c / 3.0; }
void test36(void) { f = get() / 3.0; }
void test37(void) { f = v * 3.0; }
void test38(void) { i = get() > 3.0; }
void test39(void) { f = (double)x * (double)y; }
void test40(void) { f = (double)x; }
void test41(void) { f = 1.0 * x / y; }
void test42(void) { f = x * -1.0; }
void test43(void) { f = -(x * 3.0); }
void test44(void) { f = fabs(x) * y; }
void test45(void) { f = fabs(x * 3.0); }
void test46(void) { i = fabs(x) > y; }
void test47(void) { i = fabs(x) > 0.1; }
void test48(void) { i = x == 0.1; }
void test49(void) { f = c ? x * 3.0 : 0.1; }
void test50(void) { f = c ? x * 0.1 : y; }
void test51(void) { f = x > 1.0 ? 1.0 : x < 0.0 ? 0.0 : x; }
void test52(void) { f = (c ? x : y) * 3.0; }
void test53(void) { i = (c ? x : 1.0) > 3.0; }
void test54(void) { i = (c ? x : 1.0) > y; }
void test55(void) { f += x * 3.0; }
void test56(void) { i = (int)(double)x; }
void test57(void) { i = (int)(double)c; }
void test58(void) { f = (double)c; }
void test59(void) { i = !(double)x; }
void test60(void) { f = x * half; }
void test61(void) { d = half * 3; }
void test62(void) { d = 1e300 * 1e300; }
void test63(void) { d = 1.0 / 0.0; }
void test64(void) { d = 1 / sqrt(2.0); }
void test65(void) { f = x / pow(2, 8); }
void test66(void) { f = pow(x, 2); }
void test67(void) { d = pow(e, 2); }
void test68(void) { d = pow(e, -1); }
void test69(void) { d = e / 4; }
void test70(void) { d = e - 1; }
void test71(void) { d = c ? 1 : -1; }
void test72(void) { d = c == 2; }
void test73(void) { i = e != e; }
void test74(void) { i = __builtin_isnan(e); }
void test75(void) { i = __builtin_isinf(e); }
void test76(void) { i = __builtin_isinf_sign(e); }
void test77(void) { i = __builtin_isfinite(e); }
void test78(void) { i = __builtin_isnormal(e); }
void test79(void) { i = __builtin_signbit(e); }
void test80(void) { i = __builtin_isgreater(e, d); }
void test81(void) { i = __builtin_isgreaterequal(e, d); }
void test82(void) { i = __builtin_isless(e, d); }
void test83(void) { i = __builtin_islessequal(e, d); }
void test84(void) { i = __builtin_isgreater(x, 1.0); }
void test85(void) { print(0, x); }
void test86(void) { print(0, (double)x); }
void test87(void) { ll = x; }
void test88(void) { ll = (double)x; }
void test89(void) { f = ll; }
void test90(void) { z = z / w; }
void test91(void) { z = z * w; }
int finite(double);
void test_finite(void) { i = finite(e); }
static void unused(void) { d = d * e; }
static inline void unused_inline(void) { d = d * e; }
void test_merged(void) { f = (float)s / 3.0; }
void test_folded(void) { f = x / (pow(2, 8) - 1); }

#pragma GCC push_options
#pragma GCC optimize("Os")
void test_optimized(void) { f = get() / 3.0; }
#pragma GCC optimize("-O0")
void test_unoptimized(void) { f = get() / 3.0; }
#pragma GCC pop_options
void test_restored(void) { f = get() / 3.0; }

double ceil(double);
void test_shared_comparison(void) { i = fabs(x) == (float)x; }
void test_shared_product(void) { i = x * y == floor(x * y); }
void test_shared_difference(void) { f = x - floor(x); }
void test_shared_argument(void) { f = fmax(x, y) - y; }
void test_shared_branches(void) { f = x > 0.0 ? floor(x) : ceil(x); }
void test_equal_calls(void) { f = floor(x) * floor(x); }
void test_other_operand(void) { f = y - floor(x); }
void test_volatile_operand(void) { f = v - floor(v); }
