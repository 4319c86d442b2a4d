"""Prints the nanoseconds that ml_dtypes takes for repeated conversion of the array on standard input.

The arguments are the source type, the target type and the number of passes.
"""

import sys
import time

import ml_dtypes  # Registers its types with numpy.
import numpy

source = numpy.frombuffer(sys.stdin.buffer.read(), dtype=sys.argv[1])
target = numpy.empty(source.shape, dtype=sys.argv[2])
times = []
for _ in range(5):
    start = time.thread_time_ns()
    for _ in range(int(sys.argv[3])):
        numpy.copyto(target, source, casting="unsafe")
    times.append(time.thread_time_ns() - start)
print(min(times))
