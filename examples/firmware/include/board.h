/* The analogue front end and the PWM timer of a small motor drive. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

#define VOLTS_PER_COUNT 0.0008057 /* 3.3 V over 12 bits */
#define AMPS_PER_VOLT 20.0f
#define BUS_DIVIDER 19.0f
#define PWM_PERIOD 4200

struct adc {
    volatile uint16_t current, bus;
};

struct timer {
    volatile uint32_t compare[2];
};

#define ADC ((struct adc *)0x40012000u)
#define TIMER ((struct timer *)0x40010000u)

float phase_current(void);
float bus_voltage(void);
void control_step(float wanted_amps, float angle);

#endif
