#include <__glibc.h>
