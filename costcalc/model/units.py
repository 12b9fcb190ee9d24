"""The calendar, and the types that let one formula serve one setup or thousands."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

HOURS_PER_MONTH = 730.0
HOURS_PER_WEEK = 168.0
DAYS_PER_MONTH = 365 / 12
BTU_PER_WATT_HOUR = 3.412142
NODE_GPUS = 8  # in the usual server
HALF_A_CENT = 0.005  # amounts closer than this are equal

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
# A float, an array of them, or a workbook's formula. A union would need a cast after every operator.
Numbers = Any

_PLAIN = (float, int)


def lesser(a: Numbers, b: Numbers) -> Numbers:
    """`np.minimum`, without its cost on plain numbers."""
    return (b if b < a else a) if isinstance(a, _PLAIN) and isinstance(b, _PLAIN) else np.minimum(a, b)


def greater(a: Numbers, b: Numbers) -> Numbers:
    """`np.maximum`, without its cost on plain numbers."""
    return (b if b > a else a) if isinstance(a, _PLAIN) and isinstance(b, _PLAIN) else np.maximum(a, b)


def where(condition: Numbers, then: Numbers, otherwise: Numbers) -> Numbers:
    """`np.where`, without its cost on a plain condition."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    return np.where(condition, then, otherwise)


def is_finite(number: Numbers) -> Numbers:
    """`np.isfinite`, without its cost on a plain number. In a workbook, whether a cell holds a number."""
    return math.isfinite(number) if isinstance(number, _PLAIN) else np.isfinite(number)
