#include <math.h>
#include <stdint.h>
#define WIDTH 35
float ratio(uint32_t high, uint32_t period) { float r = high / period; return r; } // reported
float late_cast(int level, int maximum) { return (float)(level / maximum); } // reported
double percent(int done, int total) { return done / total * 100; } // reported
double scaled(int done, int total) { return done / total * 100.0; } // reported
float normalized(int x, int low, int high) { return (x - low) / (high - low); } // reported
float weighted(float gain, int a, int b) { return gain * (a / b); } // reported
float guarded(int sum, int count) { return count ? sum / count : 0; } // reported
float seconds(uint32_t milliseconds) { return milliseconds / 1000; } // reported
float volts(uint16_t sample) { return sample / 4095 * 3.3f; } // reported
float average(int a, int b) { return (a + b) / 2; } // reported
float celsius(int f) { return (f - 32) * 5 / 9; } // reported
float fraction(float f) { return 5 / 9 * (f - 32); } // reported
double root(double x) { return pow(x, 1 / 3); } // reported
static const float four_thirds = 4 / 3; // reported
int pages(int n) { return ceil(n / 8); } // reported
int is_half(int a, int b) { return a / b > 0.5; } // reported

float early_cast(int a, int b) { return (float)a / b; }
float intended(int a, int b) { return (int)(a / b); }
float exact(void) { return 1000 / 8; }
float center(float x, int width) { return x + width / 2; }
float middle(void) { return WIDTH / 2; }
float count(void) { int a[7]; return sizeof a / sizeof a[0]; }
float aligned(int n) { return n / 256 * 256; }
float snapped(int n, int step) { return n / step * step; }
float rounded_up(int a, int b) { return (a + b - 1) / b; }
float rounded(int a, int b) { return (a + b / 2) / b; }
float row(int i, int columns, float height) { return i / columns * height; }
float split(int ms) { return ms / 1000 + ms % 1000 * 0.001f; }
double floored(int a, int b) { return floor(a / b); }
float element(const float *p, int i, int n) { return p[i / n]; }
