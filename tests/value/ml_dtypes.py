"""Prints what ml_dtypes makes of each encoding of the formats that are named as arguments.

A line has the format, an encoding and its value. For a finite value the midpoint between it and
the next magnitude follows, and then the encodings that six numbers round to: the midpoint and its
two neighbors, first as floats and then as doubles.
"""

import sys

import ml_dtypes
import numpy

numpy.seterr(all="ignore")
print("# ml_dtypes", ml_dtypes.__version__)
for name in sys.argv[1:]:
    dtype = getattr(ml_dtypes, name)
    info = ml_dtypes.finfo(dtype)
    values = numpy.arange(2**info.bits, dtype=numpy.uint8).view(dtype).astype(numpy.float64)
    for bits, value in enumerate(values):
        print(name, f"{bits:02x}", float(value), end="")
        if numpy.isfinite(value):
            exponent = numpy.frexp(max(abs(value), float(info.smallest_normal)))[1]
            midpoint = value + numpy.copysign(2.0 ** (int(exponent) - info.nmant - 2), value)
            print("", float(midpoint), end=" ")
            for source in numpy.float32, numpy.float64:
                tie = source(midpoint)
                probes = [numpy.nextafter(tie, source(-numpy.inf)), tie, numpy.nextafter(tie, source(numpy.inf))]
                print(numpy.array(probes, dtype=source).astype(dtype).tobytes().hex(), end="")
        print()
