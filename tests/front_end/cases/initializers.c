#include "assertions.h"

struct point { float x, y; };
struct shape { char name[4]; int : 3; struct point corners[2]; union { int tag; double size; }; };

struct point elided[] = {1, 2, 3, 4, 5};
struct point designated[] = {[4].y = 1, 2, [1] = {3}};
struct shape shapes[] = {"a", 1, 2, 3, 4, 5, "b", {{1, 2}}, 3, [3].size = 1, "c"};
int ranges[] = {[2 ... 6] = 1, 2};
int matrix[][2] = {{1}, 2, 3, 4};
char braced[] = {"abc"};
char rows[][3] = {"ab", "cd", 'e'};
const char *pointers[] = {"ab", "cd"};
ASSERT(COUNT(elided) == 3 && COUNT(designated) == 6 && COUNT(shapes) == 5 && COUNT(ranges) == 8);
ASSERT(COUNT(matrix) == 3 && COUNT(braced) == 4 && COUNT(rows) == 3 && COUNT(pointers) == 2);
ASSERT(sizeof((short[]){1, 2, 3,}) == 3 * sizeof(short));

void whole_elements(struct point p) {
    struct point points[] = {p, 1, 2, p};
    ASSERT(COUNT(points) == 3);
}

static const int scalar = {5};
static const double table[] = {0.5, [3] = -2};
static const struct { const char *name; signed char step; struct point at; } setup = {"", -3, {.y = 4}};
ASSERT(scalar == 5 && table[0] == 0.5 && table[1] == 0 && table[3] == -2);
ASSERT(setup.step == -3 && setup.at.y == 4 && setup.at.x == 0);
