"""Runs the model on cells instead of numbers, which leaves its arithmetic as a spreadsheet formula."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

Node = Any  # a number, the text of a cell's name, or (operator, *operands)

_CONDITIONS: dict[object, str] = {
    **{np.less: "<", np.less_equal: "<=", np.greater: ">", np.greater_equal: ">="},
    **{np.equal: "=", np.not_equal: "<>", np.bitwise_and: "AND", np.bitwise_or: "OR"},
    np.isfinite: "ISNUMBER",
}
_OPERATORS: dict[object, str] = {
    **{np.add: "+", np.subtract: "-", np.multiply: "*", np.divide: "/", np.power: "^", np.negative: "neg"},
    **{np.floor_divide: "//", np.remainder: "MOD", np.minimum: "MIN", np.maximum: "MAX", np.where: "IF"},
    **_CONDITIONS,
}
_BINDS = dict.fromkeys(("<", "<=", ">", ">=", "=", "<>"), 1) | {"+": 2, "-": 2, "*": 3, "/": 3, "^": 4}
_NEUTRAL = {"+": 0, "-": 0, "*": 1, "/": 1, "^": 1, "MIN": math.inf}


class Formula(NDArrayOperatorsMixin):
    def __init__(self, node: Node) -> None:
        self.node = node

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **_: Any) -> "Formula":
        return call(_OPERATORS[ufunc], *operands)

    def __array_function__(self, function: Any, types: Any, operands: Any, named: Any) -> "Formula":
        return call(_OPERATORS[function], *operands)

    def __bool__(self) -> bool:
        raise TypeError("A formula must hold whatever the inputs become: use `where` instead of `if`.")


def node_of(value: Any) -> Node:
    return value.node if isinstance(value, Formula) else f'"{value}"' if isinstance(value, str) else value


def call(operator: str, *operands: Any) -> Formula:
    return Formula(_tidy(operator, *map(node_of, operands)))


def _tidy(operator: str, *nodes: Node) -> Node:
    """The operation as a person would write it."""
    if operator in ("+", "*", "MIN") and nodes[0] == _NEUTRAL[operator]:
        nodes = nodes[::-1]
    match operator, *nodes:
        case ("*", (test, *_) as condition, other) | ("*", other, (test, *_) as condition) if (
            test in _CONDITIONS.values()
        ):
            return "IF", condition, other, 0
        case _, kept, neutral if neutral == _NEUTRAL.get(operator):
            return kept
        case ("^", 1, _) | ("^", _, 0):
            return 1
        case "*", left, ("neg", right):
            return "neg", (operator, left, right)
        case "//", left, right:
            return "INT", ("/", left, right)
        case "AND" | "OR", (inner, *first), last if inner == operator:
            return operator, *first, last
    return operator, *nodes


def spelt(value: Any, names: Mapping[Node, str]) -> str:
    """The formula's text. A part of it that has a cell of its own is called by that name."""

    def text(node: Node, binds: int = 0) -> str:
        if node in names or not isinstance(node, tuple):
            return names.get(node) or (node if isinstance(node, str) else f"{node:.15G}")
        operator, *nodes = node
        if operator == "neg":  # Excel reads -a^b as (-a)^b
            inner = text(nodes[0], 3)
            own, written = 3, f"-({inner})" if "^" in inner else f"-{inner}"
        elif own := _BINDS.get(operator, 0):
            left, right = own + (operator == "^"), own + (operator not in "+*")
            written = text(nodes[0], left) + operator + text(nodes[1], right)
        else:
            return f"{operator}({','.join(map(text, nodes))})"
        return f"({written})" if own < binds else written

    return "=" + text(node_of(value))
