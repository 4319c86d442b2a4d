namespace n {
// floatty: ignore-function[double-promotion]
template <class T = float, int N = (1 > 0)>
bool a(T x, T y = {}) {
  auto l = [&] { return x > 0.1; };
  return y > 0.1 && l();
}
bool use = a(1.0f);
bool b(float x) { return x > 0.1; } // reported
struct S {
  // floatty: ignore-function[double-promotion]
  S(float x) : p{x > 0.1}, q(x > 0.2) {
    r = x > 0.3;
  }
  bool c(float x) const { return x > 0.1; } // reported
  bool d(float x) const noexcept { // floatty: ignore-function[double-promotion]
    return x > 0.1;
  }
  bool operator<(float x) const {
    // floatty: ignore-function[double-promotion]
    return x > 0.1;
  }
  // floatty: ignore-function[double-promotion]
  auto operator()(float x) -> bool try { return x > 0.1; } catch (...) { return x > 0.2; }
  bool e(float x) const { return x > 0.1; } // reported
  bool p, q, r;
};
bool f(float x) {
  auto s = R"(" // floatty: ignore-file[double-promotion])";
  return x > 0.1; // floatty: ignore[double-promotion]
}
bool g(float x) { return x > 1'000.1; } // floatty: ignore[double-promotion]
bool h(float x) { return x > 0.1; } // reported
#if 0
bool i(float x) { return x > 0.1; } // floatty: ignore[double-promotion]
#endif
}
bool j(float x) { return x > 1; } // floatty: ignore[double-promotion]
