/* What the generated functions use. `WIDE` selects the other configuration. */
#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef WIDE
typedef double real_t;
#define REAL double
#define REAL_C(x) x##L
#define SCALE 0.1
double scale(double value);
extern double gain;
#else
typedef float real_t;
#define REAL float
#define REAL_C(x) x
#define SCALE 2
float scale(float value);
extern float gain;
#endif

struct state {
#ifdef WIDE
    double level;
#else
    float level;
#endif
    float offset;
};

extern struct state state;
float halve(float value);

#define PARAMETERS float f, float g, float r, double d, short s, int i, const float *p, int n
extern double (*const functions[])(PARAMETERS);

#ifdef __cplusplus
}
#endif
