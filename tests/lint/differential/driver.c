/* Prints a digest of each function's results. All NaNs count as one value. */
#include <stdio.h>
#include <string.h>

#include "declarations.h"

static const unsigned inputs[] = {
#include "inputs.inc"
};
enum { COUNT = sizeof inputs / sizeof *inputs, LENGTH = 37 };

real_t gain;
struct state state;
real_t scale(real_t value) { return value + value; }
float halve(float value) { return value / 2; }

int main(void) {
    static float values[COUNT], moderate[COUNT + LENGTH];
    memcpy(values, inputs, sizeof values);
    for (int k = 0; k < COUNT + LENGTH; k++) moderate[k] = inputs[k % COUNT] % 100003 / 977.0f - 50;
    for (int index = 0; functions[index]; index++) {
        unsigned long long digest = 0, bits;
        for (int k = 0; k + 2 < COUNT; k++) {
            double d = k % 2 ? 1 / (k + 3.0) : 123456789.0 + k;
            gain = d;
            state = (struct state){d * 3, values[k]};
            int i = k % 2 ? (int)inputs[k + 2] : 16777217;
            double result = functions[index](values[k], values[k + 1], values[k + 2], d,
                                             (short)inputs[k + 1], i, moderate + k, LENGTH);
            memcpy(&bits, &result, sizeof bits);
            digest = (digest ^ digest >> 29) * 0x9e3779b97f4a7c15 + (result == result ? bits : 1);
        }
        printf("%llx\n", digest);
    }
}
