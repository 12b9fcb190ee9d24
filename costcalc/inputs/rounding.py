"""Figures are rounded here, as they go into an answer."""

from typing import overload


@overload
def cents(amount: float) -> float: ...
@overload
def cents(amount: float | None) -> float | None: ...
def cents(amount: float | None) -> float | None:
    """To two decimals, and never -0."""
    return None if amount is None else round(amount * 100.0) / 100


@overload
def significant(number: float) -> float: ...
@overload
def significant(number: float | None) -> float | None: ...
def significant(number: float | None) -> float | None:
    """To six significant digits: for rates, shares and speeds."""
    return None if number is None else float(f"{number:.6g}")


def rate(price: float) -> float:
    """A price to six significant digits, and never coarser than a cent."""
    return cents(price) if abs(price) >= 10_000 else float(f"{price:.6g}")


def lines_in_cents(costs: dict[str, float]) -> dict[str, float]:
    return {line: round(cost * 100.0) / 100 if cost else 0.0 for line, cost in costs.items()}
