#include <vector>
void use(float);
void counted() { for (float x = 0; x < 1; x += 0.1f) use(x); } // reported
void deduced() { for (auto x = 0.0; x < 1; x += 0.1) use(x); } // reported
template <class T> void generic(T end) { for (T x = 0; x < end; ++x) use(x); } // reported
void instantiated() { generic(1.0f); generic(1); }

void range(const std::vector<float> &values) { for (float x : values) use(x); }
void iterator(std::vector<float> &values) { for (auto i = values.begin(); i != values.end(); ++i) *i += 1; }
void integer() { for (int i = 0; i < 10; i++) use(i * 0.1f); }
