/* Each flag and group that a pragma can name. */
#include "names.h"

void cases(void) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdouble-promotion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wimplicit-float-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wfloat-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wfloat-zero-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wfloat-overflow-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wliteral-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wimplicit-int-float-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wimplicit-const-int-float-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wliteral-range"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wnon-gcc"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wall"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic pop
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma clang diagnostic pop
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic warning "-Wfloat-zero-conversion"
    d = f; f = d; i = f; i = 2.5; i = 0.5 * 1; i = 1e20 * 1; f = i; f = 16777217; f = 1e40f;
#define QUIETLY(x) _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wdouble-promotion\"") x; _Pragma("GCC diagnostic pop")
    QUIETLY(d = f) d = g;
    d = f
#pragma GCC diagnostic ignored "-Wdouble-promotion"
        + d;
    d = f;
}
