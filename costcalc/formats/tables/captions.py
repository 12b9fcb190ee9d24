"""What a title, a footnote or a sheet's name says of all the figures in a table."""

import re
from collections.abc import Sequence

from costcalc.errors import Refusal
from costcalc.formats.numbers import CURRENCY_SIGNS, quoted

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD|HKD|JPY|CNY|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|ILS|TWD"
_NAMED = re.compile(rf"(?<![^\W_])(?:{_CODES}|(?i:euros?|sterling))(?![^\W_])|[$€£]")
_WORDS = {"euro": "EUR", "euros": "EUR", "sterling": "GBP"}
_SCALED = re.compile(
    rf"(?i:\bin (thousands|millions|tausend)\b(?! (of )?tok))|\b[kKT]({_CODES})\b|\b[kKT][$€£]"
    rf"|({_CODES}|[$€£]) ?('?000s?|[kK])\b"
)


def currency_of(captions: Sequence[str]) -> str | None:
    """The one currency that they name. Two may be an exchange rate, which says nothing of the table."""
    words = {found for caption in captions for found in _NAMED.findall(caption)}
    if words.intersection(CURRENCY_SIGNS["$"]):
        words.discard("$")
    codes = {_WORDS.get(word.lower()) or CURRENCY_SIGNS.get(word, (word,))[0] for word in words}
    return codes.pop() if len(codes) == 1 else None


def refuse_scaled(captions: Sequence[str]) -> None:
    if scaled := next(filter(_SCALED.search, captions), None):
        message = "says that sums are in thousands or more. Write them in full, and delete those words."
        raise Refusal.of("file", f"{quoted(scaled)} {message}")
