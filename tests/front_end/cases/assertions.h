/* ASSERT fails unless its condition folds, and folds to true. */
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define ASSERT(...)                                             \
    enum { JOIN(assert_, __COUNTER__) = !!(__VA_ARGS__) };      \
    _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define HAS_TYPE(expression, ...) \
    ASSERT(__builtin_types_compatible_p(__typeof__(expression) *, __typeof__(__VA_ARGS__) *))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
