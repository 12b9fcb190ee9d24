"""Works out the workbook's own formulas, because a previewer shows only the value stored beside each.

A formula is written as in Excel, except that `[month]` is that column's cell in the same row of a table,
and `[previous.month]` the one above it. Only what Excel, Google Sheets and LibreOffice all have is known
here. No text of a user's is ever part of a formula.
"""

import ast
import functools
import math
import operator
import re
from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from itertools import repeat
from typing import Any

Value = Any  # a number, a text, a truth value, or a column of them


class _Blank(float):
    """An empty cell: 0 in arithmetic, and yet not a number."""


BLANK = _Blank()

# Gives the value of a name, or that of a table's column so many rows up.
Place = Callable[[str, int | None], Value]
Compiled = Callable[[Place], Value]


def _is_number(value: Value) -> bool:
    return value is not BLANK and not isinstance(value, str)


def _numbers(values: tuple[Value, ...]) -> Iterator[float]:
    """A cell that holds text is passed over."""
    for value in values:
        if not isinstance(value, str):
            yield from filter(_is_number, value) if isinstance(value, list) else (value,)


def _text(value: Value) -> str:
    return f"{value:.15g}" if _is_number(value) else value or ""


def _fixed(number: float, decimals: int) -> str:
    rounded = Decimal(f"{number:.15g}").scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)
    return f"{rounded:,.{decimals}f}"


def _by_row(operate: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    """Within SUMPRODUCT, an operator takes whole columns."""
    if type(left) is not list and type(right) is not list:
        return operate(left, right)
    return list(map(operate, *(each if type(each) is list else repeat(each) for each in (left, right))))


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "ABS": abs,
    "AND": lambda *conditions: all(conditions),
    "COUNT": lambda *values: len(list(_numbers(values))),
    "COUNTIF": list.count,
    "FIXED": _fixed,
    "INDEX": lambda column, position: column[int(position) - 1],
    "INT": math.floor,
    "ISBLANK": lambda value: value is BLANK,
    "ISNUMBER": _is_number,
    "MAX": lambda *values: max(_numbers(values)),
    "MIN": lambda *values: min(_numbers(values), default=0),
    "MOD": operator.mod,
    "N": lambda value: value if _is_number(value) else 0,
    "NPV": lambda rate, flows: sum(flow * (1 + rate) ** -period for period, flow in enumerate(flows, 1)),
    "OR": lambda *conditions: any(conditions),
    "PROPER": str.title,
    "ROUNDUP": lambda number, decimals: math.ceil(number * 10**decimals) / 10**decimals,
    "SQRT": math.sqrt,
    "SUM": lambda *values: math.fsum(_numbers(values)),
    "SUMPRODUCT": lambda *columns: math.fsum(map(math.prod, zip(*columns, strict=True))),
}
_OPERATORS: dict[type[ast.AST], Callable[[Value, Value], Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.BitAnd: lambda left, right: _text(left) + _text(right),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# With these three respelt, Python's grammar binds as Excel's does, but for -a^b and a^b^c: bracket those.
_RESPELT = {"^": "**", "=": "==", "<>": "!="}
_TOKENS = re.compile(r'"[^"]*"|<[>=]|>=|[=^]')


@functools.lru_cache(maxsize=1024)
def compiled(formula: str) -> Compiled:
    source = _TOKENS.sub(lambda token: _RESPELT.get(token[0], token[0]), formula.removeprefix("="))
    return _compile(ast.parse(source, mode="eval").body)


def _compile(node: ast.expr) -> Compiled:
    match node:
        case ast.Constant(value=constant):
            return lambda _: constant
        case ast.Name(id=name):
            return lambda place: place(name, None)
        case ast.List(elts=[ast.Name(id=column)]):
            return lambda place: place(column, 0)
        case ast.List(elts=[ast.Attribute(value=ast.Name(id="previous"), attr=column)]):
            return lambda place: place(column, 1)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            positive = _compile(operand)
            return lambda place: -positive(place)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            operate, first, second = _OPERATORS[type(sign)], _compile(left), _compile(right)
            return lambda place: _by_row(operate, first(place), second(place))
        case ast.Call(func=ast.Name(id="IF"), args=arguments):
            condition, then, otherwise = map(_compile, arguments)
            return lambda place: then(place) if condition(place) else otherwise(place)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            function, parts = _FUNCTIONS[name], [_compile(argument) for argument in arguments]
            return lambda place: function(*[part(place) for part in parts])
    raise SyntaxError(f"Not a workbook formula: {ast.unparse(node)}")
