/* One operation a line, with what must stay silent below. */
float f, g;
double d;
int i;
unsigned u;
long long ll;

void operations(void) {
    f = f + g;
    f = f - g;
    f = f * g;
    f = f / g;
    f *= g;
    f++;
    i = f < g;
    i = f == g;
    f = i;
    f = u;
    f = ll;
    i = f;
    ll = f;
    u = (unsigned)((float)u * 4.25f);
    i = __builtin_isunordered(f, g);
    f = f * 3.0;
    i = f > 0.5;
}

void silent(void) {
    f = g;
    f = -g;
    f = __builtin_fabsf(g);
    f = 1.0f / 3;
    f = g * 1;
    d = f;
    f = d;
    d = d * d;
}
