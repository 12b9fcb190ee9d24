"""Numbers as they read in a sentence."""

from costcalc.model.units import DAYS_PER_MONTH

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}


def symbol(currency: str) -> str:
    return _SYMBOLS.get(currency, currency + " ")


def money(amount: float, currency: str, decimals: int | None = None) -> str:
    """`$6,023`, or `$2.14` for small amounts."""
    if decimals is None:
        decimals = 2 if abs(amount) < 99.995 else 0
    digits = f"{abs(amount):,.{decimals}f}"
    sign = "-" if amount < 0 and digits.strip("0.") else ""
    return sign + symbol(currency) + digits


def counted(count: float, noun: str) -> str:
    return f"{count:,.10g} {noun}" + "s" * (count != 1)


def months(count: int) -> str:
    return counted(count // 12, "year") if count and count % 12 == 0 else counted(count, "month")


def days(count: float) -> str:
    if count < 365:
        return counted(max(round(count), 1), "day")
    return counted(round(count / DAYS_PER_MONTH), "month") if count < 730 else f"{count / 365:.1f} years"


def label(name: str) -> str:
    """`setup_fee` as `Setup fee`."""
    return name.replace("_", " ").capitalize()


def gpus(count: int, name: str) -> str:
    return name if count == 1 else f"{count:,} × {name}"
