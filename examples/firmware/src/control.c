#include <math.h>
#include <stdio.h>

#include "board.h"

static const float integral_gain = 0.02;
static float integral;

static uint32_t ticks(float duty)
{
    return (uint32_t)((0.5f + 0.5f * duty) * PWM_PERIOD);
}

/* One step of the current loop. The PWM interrupt calls it 20,000 times a second. */
void control_step(float wanted_amps, float angle)
{
    float error = wanted_amps - phase_current();
    float limit = bus_voltage() * 0.577;

    integral = fmaxf(-limit, fminf(integral + integral_gain * error, limit));
    float duty = (0.8f * error + integral) / limit;
    if (fabsf(duty) > 1.0f) {
        printf("saturated at %d A\n", (double)wanted_amps);
        duty = copysignf(1.0f, duty);
    }
    float sine = sin(angle);
    TIMER->compare[0] = ticks(duty * sine);
    TIMER->compare[1] = ticks(-duty * sine);
}
