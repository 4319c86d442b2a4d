// Which code is emitted. The expected lines are those where the Arm GCC calls a routine.
volatile float input;
constexpr float folded(float x) { return x * 0.1; }
consteval float immediate(float x) { return x * 0.2; }
constexpr float also_called(float x) { return x * 0.3; }
inline float unused(float x) { return x * 0.4; }
inline float used(float x) { return x * 0.6; }
template <class T> T never_instantiated(T x) { return x * 0.7; }
template <class T> T instantiated(T x) { return x * 0.8; }
template <class T> T only_in_decltype(T x) { return x * 0.9; }
template <class T> T explicitly(T x) { return x * 1.1; }
template float explicitly(float);
struct Shape { float size = input * 1.4;
    virtual float area() { return input * 1.2; }
    float unused_method() { return input * 1.3; }
};
struct Unused {
    virtual float area() { return input * 1.6; }
    float size = input * 1.7;
};
constexpr float constant = folded(2.0f);
float dynamic = input * 1.8;
Shape *make_shape() { return new Shape; }
float run(float x) {
    constexpr float local = folded(3.0f) + also_called(1.0f);
    decltype(only_in_decltype(x)) y = immediate(1.0f);
    if constexpr (sizeof(int) == 1) y = x * 1.9;
    auto lambda = [](float v) -> float { return v * 2.1; };
    return local + y + also_called(x) + used(x) + instantiated(x) + lambda(x);
}
