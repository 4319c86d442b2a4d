#include <math.h>
#include <stdint.h>
#include <string.h>
typedef uint32_t __attribute__((may_alias)) word;
typedef float lanes __attribute__((vector_size(16)));
void scale(float *), fill(double *, int), send(const void *);
float implicit(double d) { float whole; modf(d, &whole); return whole; } // reported
void array(void) { double values[4]; scale(values); } // reported
int *returned(float *p) { return p; } // reported
void cast_argument(float *p) { fill((double *)p, 4); } // reported
uint32_t bits(float x) { return *(uint32_t *)&x; } // reported
float from_bits(const uint32_t *p) { return ((const float *)p)[1]; } // reported
uint32_t through_void(float x) { return *(uint32_t *)(void *)&x; } // reported
uint32_t stored(float x) { uint32_t *p = (uint32_t *)&x; return *p; } // reported
uint32_t copied(float x) { uint32_t u; memcpy(&u, (uint32_t *)&x, 4); return u; }
uint32_t permitted(float x) { return *(word *)&x; }
int byte(float x) { return *(unsigned char *)&x; }
float part(_Complex float z) { return ((float *)&z)[1]; }
lanes load(const float *p) { return *(const lanes *)p; }
float untyped(void *p) { send(&p); return *(float *)p; }
float buffer(uint8_t *p) { return *(float *)p; }
unsigned integers(int i) { return *(unsigned *)&i; }
