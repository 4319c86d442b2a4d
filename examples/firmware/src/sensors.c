#include "board.h"

float phase_current(void)
{
    float volts = (ADC->current - 2048) * VOLTS_PER_COUNT;
    return volts * AMPS_PER_VOLT;
}

float bus_voltage(void)
{
    float volts = ADC->bus * VOLTS_PER_COUNT;
    return volts * BUS_DIVIDER;
}
