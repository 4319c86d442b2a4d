#pragma GCC system_header
#define S_MUL(a,b) ((a)*(b))
#define S_SET(a,b) a = b
#define S_PI 3.14159
#define S_PIF 3.14159f
#define S_CALL(x) takes_d(x)
#define S_CALLI(x) takes_i(x)
#define S_NAME takes_d
#define S_COND(c,a,b) ((c)?(a):(b))
#define S_ID(x) x
#define S_PAR(x) (x)
#define S_NOT(x) (!(x))
#define S_AND(x,y) ((x)&&(y))
#define S_IF(x) if (x)
#define S_RET(x) return x
#define S_DECL(n,x) double n = x
#define S_DECL2(x) double zz = x
#define S_ADDTO(a,b) a += b
#define S_BIG 1e40f
#define S_EQ(x) ((x)==0.1)
#define S_F f
#define S_LIST(x) {x}
#define S_CAT(a,b) a##b
#define S_CATC(a,x) a##_d(x)
#define S_THEN(a,b) (a, b)
#define S_CAST(x) ((void)(x))
