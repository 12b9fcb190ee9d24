"""What a title, a footnote or a sheet's name says of all the figures in a table."""

import re
from collections.abc import Sequence

from costcalc.errors import Refusal
from costcalc.formats.numbers import CURRENCY_SIGNS, quoted
from costcalc.formats.tables.grid import cell_text
from costcalc.formats.tables.table import Row

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD|HKD|JPY|CNY|INR|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|HUF|ZAR|ILS|TWD"
_NAMED = re.compile(rf"(?<![^\W_])(?:{_CODES}|(?i:euros?|sterling))(?![^\W_])|[$€£]")
_OF_SOMETHING_ELSE = re.compile(
    rf"(?<!in )(?:(?:{_CODES}|[$€£]) ?[0-9]|\b(?i:euro)\b|\bCAD (?!per ))|[0-9] ?(?:{_CODES}|[$€£]|euros)"
)
_WORDS = {"euro": "EUR", "euros": "EUR", "sterling": "GBP"}
_SCALED = re.compile(
    rf"(?i:\bin (thousands|millions|tausend|cents|pence)\b(?! (of )?tok))|\b[kKT]({_CODES})\b|\b[kKT][$€£]"
    rf"|({_CODES}|[$€£]) ?('?000s?|[kK])\b"
)
_FOOTNOTE = re.compile(r"\s*([#*†]|(all |\w+: )?(prices|rates|amounts)\b|notes?:)", re.IGNORECASE)
PER_FEWER_TOKENS = re.compile(
    r"(?i)(/|per|pro|for)[ _]?((1 ?k|k|1[,. ]?000|(a |one )?thousand)[ _]?(input |output )?tok"
    r"|tok(en)?(?![a-z])|(1 ?k|1[,. ]?000|thousand)(?![a-z]|[,. ]?[0-9]))|(^|[(:] ?)1 ?k tokens"
)
NOT_PER_MILLION = "is not for a million tokens. Multiply a price per thousand by 1,000, and say per 1M."


def is_footnote(row: Row) -> bool:
    """A comma in it may have made a second cell, but not one that starts with a figure."""
    first, second, *rest = map(cell_text, [*row.cells, ""])
    return bool(_FOOTNOTE.match(first)) and not any(rest) and not re.match(r"\W*[0-9][0-9.,]*\W*$", second)


def refuse_fewer_tokens(captions: Sequence[str]) -> None:
    if caption := next(filter(PER_FEWER_TOKENS.search, captions), None):
        raise Refusal.of("file", f"{quoted(caption)} {NOT_PER_MILLION}")


def currency_of(captions: Sequence[str]) -> str | None:
    """The one currency that they give the table. A fee or an exchange rate among them says nothing of it."""
    return currency_in([_OF_SOMETHING_ELSE.sub("", caption) for caption in captions])


def currency_in(texts: Sequence[str]) -> str | None:
    """None where they name several, or just `$`."""
    words = {found for text in texts for found in _NAMED.findall(text)}
    if words == {"$"} or words.intersection(CURRENCY_SIGNS["$"]):
        words.discard("$")
    codes = {_WORDS.get(word.lower()) or CURRENCY_SIGNS.get(word, (word,))[0] for word in words}
    return codes.pop() if len(codes) == 1 else None


def refuse_scaled(captions: Sequence[str]) -> None:
    if scaled := next(filter(_SCALED.search, captions), None):
        message = (
            "says that sums are in thousands or cents. Write them as whole money, and delete those words."
        )
        raise Refusal.of("file", f"{quoted(scaled)} {message}")
