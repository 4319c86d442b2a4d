#include <cstdio>
static const char array[] = "%d";
constexpr const char *pointer = "%s";
struct Log {
    static constexpr char member[] = "%ld";
    void print(const char *, ...) __attribute__((format(printf, 2, 3)));
};
void qualified(float x) { std::printf("%d", x); } // reported
void by_array(float x) { std::printf(array, x); } // reported
void by_pointer(float x) { std::printf(pointer, x); } // reported
void by_member(float x) { std::printf(Log::member, x); } // reported
void by_local(float x) { const auto local = "%x"; std::printf(local, x); } // reported
void method(Log &log, const float &x) { log.print("%d", x); } // reported
void scanned(double &x) { std::scanf("%f", &x); } // reported
template <class... T> void forward(T... values) { std::printf("%d", values...); } // reported
void instantiated() { forward(1.0); }

void matching(Log &log, float &x) { log.print("%f", x); std::scanf("%f", &x); }
void changed(float x) { const char *format = "%d"; format = "%f"; std::printf(format, x); }
void defaulted(float x, const char *const format = "%d") { std::printf(format, x); }
