void step(double);
void sum(void) { for (float t = 0; t < 1.0f; t += 0.01f) step(t); } // reported
void product(double end) { double t; for (t = 1; end > t; t = t * 2) step(t); } // reported
void increment(void) { for (double t = 0; t != 9; ++t) step(t); } // reported
void body(float t) { while (t < 1) { step(t); t += 0.1f; } } // reported
void integer(float t) { for (int i = 0; i < 100; i++, t += 0.01f) step(t); }
void limit(float end) { for (int i = 0; i < end; i++) step(i); }
void converge(float error) { while (error > 1e-6f) error = error * error; }
