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

_PLAIN = frozenset((float, int, bool, np.float64))


def lesser(a: Numbers, b: Numbers) -> Numbers:
    """`np.minimum`, without its cost on plain numbers."""
    return (b if b < a else a) if type(a) in _PLAIN and type(b) in _PLAIN else np.minimum(a, b)


def greater(a: Numbers, b: Numbers) -> Numbers:
    """`np.maximum`, without its cost on plain numbers."""
    return (b if b > a else a) if type(a) in _PLAIN and type(b) in _PLAIN else np.maximum(a, b)


def times(amount: Numbers, factor: Numbers) -> Numbers:
    """Their product, without a pass over an array for the usual factors, a plain 1 or 0."""
    if type(factor) in _PLAIN and factor in (0, 1):
        return amount if factor else 0.0
    return amount * factor


def where(condition: Numbers, then: Numbers, otherwise: Numbers) -> Numbers:
    """`np.where`, without its cost on a plain condition."""
    if type(condition) is bool:
        return then if condition else otherwise
    return np.where(condition, then, otherwise)


def is_finite(number: Numbers) -> Numbers:
    """`np.isfinite`, without its cost on a plain number. In a workbook, whether a cell holds a number."""
    return math.isfinite(number) if type(number) in _PLAIN else np.isfinite(number)
