"""Numbers as the page shows them."""

import datetime
import math

from costcalc.inputs import asked, wording
from costcalc.inputs.fields import MONEY, SHARE

MINUS = "−"
_SIZES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
_WORDS = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))
_UNITS = {"x": "×", "B": "billion", "GPUs": ""}


def number(value: float, digits: int = 3) -> str:
    """To this many significant digits, though never coarser than whole numbers."""
    decimals = max(digits - 1 - math.floor(math.log10(abs(value))), 0) if value else 0
    text = f"{value:,.{min(decimals, 9)}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", MINUS)


def percent(share: float) -> str:
    return number(share * 100, 3 if 0.99 < share < 1 else 2) + "%"


def money(amount: float, currency: str, decimals: int | None = 0) -> str:
    return wording.money(amount, currency, decimals).replace("-", MINUS)


def price(amount: float, currency: str) -> str:
    """A rate or a price, with as many decimals as its size calls for."""
    return money(amount, currency, 3 if abs(amount) < 1 and round(amount * 1000) % 10 else None)


def signed_money(amount: float, currency: str) -> str:
    return "+" * (amount >= 0.5) + money(amount, currency)


def short(value: float) -> str:
    """For an axis: `2.5k`."""
    size, suffix = next((each for each in _SIZES if abs(value) >= each[0]), (1, ""))
    return number(value / size) + suffix


def short_money(amount: float, currency: str) -> str:
    """For an axis: `$2.5k`. A currency's code would not fit there."""
    sign = wording.symbol(currency)
    digits = short(abs(amount))
    if digits[-1].isdigit() and len(digits.partition(".")[2]) == 1:
        digits += "0"
    return MINUS * (amount < 0) + sign * (len(sign) == 1) + digits


def age(date: str) -> str:
    days = (asked.today() - datetime.date.fromisoformat(date)).days
    return f"{wording.days(days)} old" if days > 0 else "from today"


def _in_words(unit: str) -> str:
    return unit.replace("/Mtok", "/M tokens")


def unit_label(unit: str, currency: str) -> str:
    """A field's unit, as it stands after its box."""
    if unit.startswith(SHARE):
        return "%"
    return _UNITS.get(unit, _in_words(unit).replace(MONEY, wording.symbol(currency).strip()))


def with_unit(value: float, unit: str, currency: str) -> str:
    if unit.startswith(SHARE):
        return percent(value)
    if unit.startswith(MONEY):
        return (
            price(value, currency) + _in_words(unit).removeprefix(MONEY).removesuffix("/GPU")
            if value
            else money(0, currency)
        )
    if unit == "months" and value == 1:
        return "1 month"
    if unit.startswith(("tokens", "requests")) and value >= _WORDS[-1][0]:
        size, word = next(each for each in _WORDS if value >= each[0])
        return f"{number(value / size)} {word} {unit}"
    return number(value) + ("×" if unit == "x" else f" {unit_label(unit, currency)}".rstrip())
