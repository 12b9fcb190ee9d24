"""Numbers as people write them: 15%, 0,15, $2,200.00, 2.200,00 €, 1 500, 350 W."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

POINT = "point"
COMMA = "comma"
UNSURE = "unsure"  # for a file that may well group thousands with points: 2.200 is refused, like 2,200

# The currencies that each sign can stand for, the likeliest first.
CURRENCY_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"),
    "€": ("EUR",),
    "£": ("GBP",),
    "¥": ("JPY", "CNY"),
}

# Where these are the money, 250.000 is mostly a quarter of a million.
_GROUPED_BY_POINTS = re.compile(r"€|R\$|EUR|BRL|DKK|NOK|SEK|ISK|PLN|CZK|HUF|RON|TRY|IDR", re.IGNORECASE)

_LONGEST = 80


class NumberError(ValueError):
    """The text is not one number. The message gives the remedy."""


class Number(NamedTuple):
    """A value and the unit written with it, so that a caller can refuse a unit that does not suit.

    The unit is "", "%", a currency ("$", "€", "£", "¥" or an ISO code), "W", "kWh", "GB", "min", "h",
    "days", "weeks", "months", "years", "GPUs", "bits", "tokens", "B" or "x". A rate keeps what it is per,
    because $500/month is not $500/year: "$/kWh", "h/day", "%/year", "$/GB/month".
    """

    value: float
    unit: str

    @property
    def base_unit(self) -> str:
        """The "$" of "$/kWh"."""
        return self.unit.partition("/")[0]

    @property
    def per(self) -> str:
        """The "kWh" of "$/kWh": s, h, day, week, month, year, kWh, kW, GB or GPU, joined by "/"."""
        return self.unit.partition("/")[2]


def _spellings(*units: tuple[str, int, str]) -> dict[str, tuple[str, int]]:
    return {word: (unit, power) for unit, power, words in units for word in words.split()}


# Each row: the unit, the power of ten that converts to it, and the spellings in lower case.
_CURRENCIES = _spellings(
    ("$", 0, "$ dollar dollars"),
    ("€", 0, "€ euro euros"),
    ("£", 0, "£"),
    ("¥", 0, "¥"),
    ("USD", 0, "usd us$"),
    ("EUR", 0, "eur"),
    ("GBP", 0, "gbp"),
    ("CHF", 0, "chf"),
    ("CAD", 0, "cad c$ ca$"),
    ("AUD", 0, "aud a$ au$"),
    ("BRL", 0, "r$"),
    ("INR", 0, "₹"),
    ("KRW", 0, "₩"),
    ("PLN", 0, "zł"),
)
_UNITS = _CURRENCIES | _spellings(
    ("%", -2, "% percent pct"),
    ("W", 0, "w watt watts"),
    ("W", 3, "kw"),
    ("kWh", 0, "kwh"),
    ("GB", 0, "gb gib"),
    ("GB", 3, "tb"),
    ("min", 0, "min mins minute minutes"),
    ("h", 0, "h hr hrs hour hours"),
    ("days", 0, "d day days"),
    ("weeks", 0, "wk week weeks"),
    ("months", 0, "mo mos month months"),
    ("years", 0, "y yr yrs year years"),
    ("GPUs", 0, "gpu gpus"),
    ("bits", 0, "bit bits -bit"),
    ("tokens", 0, "tok token tokens"),
    ("requests", 0, "req request requests"),
    ("B", 0, "b"),
    ("x", 0, "x ×"),
)
_PER = _spellings(
    ("s", 0, "s sec second"),
    ("h", 0, "h hr hour"),
    ("day", 0, "d day"),
    ("week", 0, "wk week"),
    ("month", 0, "mo month"),
    ("year", 0, "a y yr year"),
    ("kWh", 0, "kwh"),
    ("kWh", -3, "mwh"),
    ("kW", 0, "kw"),
    ("GB", 0, "gb gib"),
    ("GB", -3, "tb"),
    ("GPU", 0, "gpu"),
    ("Mtok", 0, "mtok"),
)
_MONEY_POWERS = {"k": 3, "K": 3, "M": 6}
_COUNT_POWERS = {"k": 3, "m": 6, "b": 9, "t": 12}
_MANY = re.compile(r"(?i)(?P<number>.*\d) *(?P<scale>[kmbt]|bn|(m|b|tr)illion)( +tokens| +requests)? *")

_TIDY = str.maketrans(
    "\u00a0\u202f\u2009\u2007’ʼ−–％．０１２３４５６７８９", "    ''--%.0123456789", "\u200b\u200e\u200f\ufeff"
)
_NO_CENTS = re.compile(r"(?<=[0-9][.,])--?(?![0-9])")  # 2.200,-
_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_PARTS = re.compile(
    r"(?P<sign>[-+]?) *(?P<before>[^-+0-9.,]*?) *(?P<inner_sign>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)(?:[eE](?P<exponent>[-+]?[0-9]{1,4}))?"
    r" *(?P<after>[^0-9]*)"
)
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPS = r"[1-9][0-9]{0,2}(?P<gap>[%s' ])(?:[0-9]{3}(?P=gap))*[0-9]{3}"
_PADDED = re.compile(r"(?:0|[0-9]{4,})[.,][0-9]{2}0")
_INDIAN_GROUPS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_WITH_POINT = re.compile(rf"(?P<whole>[0-9]*|{_GROUPS % ','}|{_INDIAN_GROUPS})(?:\.(?P<part>[0-9]*))?")
_WITH_COMMA = re.compile(rf"(?P<whole>[0-9]*|{_GROUPS % '.'})(?:,(?P<part>[0-9]*))?")
_NOT_DIGITS = str.maketrans("", "", ".,' ")


def parse_number(text: str, decimal: str | None = None) -> Number:
    """Read one finite number. `decimal` only settles what could be read both ways, such as 2,200."""
    if (plain := _PLAIN.fullmatch(text)) and (decimal is None or decimal == POINT or not plain[1]):
        return Number(float(text), "")
    parts = _split(text)
    if parts is None or (parts["sign"] and parts["inner_sign"]):
        raise NumberError(_why_not(text))
    unit, power = _unit(parts["before"], parts["after"].strip(), text)
    digits = parts["digits"]
    if _EITHER.fullmatch(digits) and not parts["exponent"]:
        pattern = _WITH_COMMA if _settle(digits, decimal, unit) == COMMA else _WITH_POINT
        found = pattern.fullmatch(digits)
    else:
        found = _WITH_POINT.fullmatch(digits) or _WITH_COMMA.fullmatch(digits)
        if parts["exponent"] and digits.count(",") == 1:
            found = _WITH_COMMA.fullmatch(digits)
    if found is None:
        raise NumberError(_why_not(text))
    # Shifting the exponent in the text, not dividing afterwards, makes 8.2% exactly 0.082.
    power += int(parts["exponent"] or 0)
    sign = parts["sign"] or parts["inner_sign"]
    value = float(f"{sign}0{found['whole'].translate(_NOT_DIGITS)}.{found['part'] or 0}e{power}")
    if not math.isfinite(value):
        raise NumberError(f"{quoted(text)} is too large. Check its exponent.")
    return Number(value, unit)


def parse_count(text: str, decimal: str | None = None, *, thousands: bool = False) -> Number:
    """As `parse_number`, and 50M, 5B or 1.5 trillion tokens. 8k needs `thousands`: tokens may be 8,192."""
    found = _MANY.fullmatch(text) if len(text) <= _LONGEST else None
    if found is None or (found["scale"] in "kK" and not thousands):
        return parse_number(text, decimal)
    number = parse_number(found["number"], decimal)
    return Number(
        float(Decimal(str(number.value)).scaleb(_COUNT_POWERS[found["scale"][0].lower()])), number.unit
    )


def mark_of_sum(text: str, currency: str, shown: str | None = None) -> str | None:
    """The `decimal` for a purchase price or the like, where the user stated none. Such a sum has no third
    decimal, so 1,500 is 1500. `shown` is the mark of the file's other cells.
    """
    parts = _split(text)
    if not parts or not _EITHER.fullmatch(digits := parts["digits"]) or parts["after"][:1] in _MONEY_POWERS:
        return shown
    written, is_hundreds = COMMA if "," in digits else POINT, len(digits) == len("250.000")
    if written == shown and is_hundreds and not digits.endswith("0"):  # 812.375, as a formula leaves it
        return shown
    if written == COMMA:
        return UNSURE if shown == COMMA and is_hundreds else POINT
    return UNSURE if shown != COMMA and _GROUPED_BY_POINTS.search(f"{currency} {text}") else shown


def is_padded(cell: str) -> bool:
    """0.500 or 2200.000: a file with these prints three decimals, in its sums too."""
    return bool(_PADDED.fullmatch(cell))


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks of those cells that can be read one way only."""
    marks = set()
    for cell in cells:
        if ("." in cell or "," in cell) and (mark := _mark_shown(cell)):
            marks.add(mark)
            if len(marks) == 2:
                break
    return marks


def format_number(value: float, decimal: str | None = POINT) -> str:
    """The shortest text that reads back as the value, with no exponent and no grouping."""
    if not value:
        return "0"
    text = str(value + 0)
    text = (format(Decimal(text), "f") if "e" in text else text).removesuffix(".0")
    return text.replace(".", ",") if decimal == COMMA else text


def exact_text(value: float) -> str:
    """Text that reads back as the value under any decimal mark: 2.1250 cannot be taken for thousands."""
    digits = format_number(value)
    return f"{digits}0" if _EITHER.fullmatch(digits.lstrip("-")) else digits


def quoted(text: str) -> str:
    """A user's text for a message: short, and with nothing unprintable in it."""
    shown = "".join(char if char.isprintable() else " " for char in text.strip()[:40])
    return f"'{shown}…'" if len(text.strip()) > 40 else f"'{shown}'"


def _split(text: str) -> re.Match[str] | None:
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    if not text.isascii():
        text = text.translate(_TIDY).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1].strip()
    if "-" in text:
        text = _NO_CENTS.sub("00", text)
    return _PARTS.fullmatch(text.removeprefix("'"))


def _settle(digits: str, decimal: str | None, unit: str) -> str:
    if decimal in (POINT, COMMA):
        return decimal
    # Where prices are in euros, 2.200 is mostly two thousand two hundred.
    if "." in digits and decimal is None and unit not in ("€", "EUR"):
        return POINT
    whole, small = digits.translate(_NOT_DIGITS), format_number(float(digits.replace(",", ".")))
    raise NumberError(
        f"{digits} could be {whole} or {small}. Write it without a thousands separator, "
        "or set decimal=point or decimal=comma."
    )


def _unit(before: str, after: str, text: str) -> tuple[str, int]:
    """The unit written around the digits, and the power of ten that it implies."""
    if not before and not after:
        return "", 0
    first, *pers = (word.strip() for word in re.split(r"/|(?:^| )per ", after))
    scale = 0
    if first[:1] in _MONEY_POWERS and _currency(before or first[1:].strip()):
        scale, first = _MONEY_POWERS[first[0]], first[1:].strip()
    if before:
        found = ("%", -2) if before == "%" and not first else _currency(before)
        if found and first:  # $5 CAD
            found = _currency(first) if before == "$" else None
    else:
        found = (_UNITS.get(first.lower()) or _currency(first)) if first else ("", 0)
    rates = [_PER.get(word) for per in pers for word in re.split(r"[- ]+", per.lower())]
    if found is None or None in rates:
        raise NumberError(_why_not(text))
    known = [found, *filter(None, rates)]
    return "/".join(unit for unit, _ in known), scale + sum(power for _, power in known)


def _mark_shown(cell: str) -> str | None:
    if _PLAIN.fullmatch(cell):
        return None if _EITHER.fullmatch(cell.lstrip("-")) else POINT
    if (parts := _split(cell)) is None:
        return None
    digits = parts["digits"]
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if bool(point) == bool(comma) or not digits[-1].isdigit() or not _has_known_unit(parts):
        return None
    return POINT if point else COMMA


def _has_known_unit(parts: re.Match[str]) -> bool:
    """v1.2 is no number, so it shows no decimal mark."""
    try:
        _unit(parts["before"], parts["after"].strip(), "")
    except NumberError:
        return False
    return True


def _currency(word: str) -> tuple[str, int] | None:
    if word.lower() in _UNITS:
        return _CURRENCIES.get(word.lower())
    return (word, 0) if re.fullmatch("[A-Z]{3}", word) else None


def _why_not(text: str) -> str:
    if not text.strip():
        return "It is empty. Write a number, such as 1500 or 0.15."
    if text.lstrip().startswith("="):
        return (
            f"{quoted(text)} is a formula with no stored value. "
            "Open the file in a spreadsheet program and save it again, or write the number."
        )
    return f"{quoted(text)} is not a number. Write one such as 1500, 0.15, 15%, $2,200.00 or 350 W."
