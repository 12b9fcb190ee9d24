"""A sheet of quotes as people write it: their headings, a dash for nothing, `8x H100` and `€265,000`."""

import re
from collections.abc import Collection, Sequence

from costcalc.formats.numbers import CURRENCY_SIGNS, quoted
from costcalc.formats.tables import Row, cell_text, header_key
from costcalc.formats.tables.captions import currency_in
from costcalc.inputs.quotes import is_money
from pricing.gpu_spellings import split_count

Pairs = list[tuple[str, object]]

NOTHING = ("-", "–", "—", "n/a")
_HEADINGS = {
    "name": "quote|quote_name|offer|option|vendor|supplier",
    "gpu_count": "gpus|(number|no)_of_gpus",
    "plans": "plan",
    "system_price": "(purchase|server)_price",
    "upkeep_per_year": "(support|maintenance)_per_year|annual_(support|maintenance)",
    "loan_rate": "apr|(loan_)?interest_rate",
    "loan_months": "loan_(term_)?months",
    "lease_per_month": "monthly_lease(_payment)?",
    "lease_months": "lease_term_months",
    "buyout_price": "buyout",
}
_TERM = re.compile(r"(loan|lease)_(?:term_)?(years|months)")
_ANY_TERM = re.compile(r"(?<![a-z])(term|laufzeit|duration|period)(?![a-z])")
_LABEL = re.compile(
    r"note|comment|remark|descri|date|valid|phone|mail|url|link|sku|(?<![a-z])(id|no|ref)\b|#"
)
_FIGURE = re.compile(r"\W*(?:[A-Z]{3} ?)?[0-9]")


def field_of(heading: str) -> str | None:
    """The header that says the same, with the heading's unit."""
    if term := _TERM.fullmatch(header_key(heading)):
        return f"{term[1]}_months" + " (years)" * (term[2] == "years")
    name, bracket, unit = heading.partition("(")
    found = (field for field, words in _HEADINGS.items() if re.fullmatch(words, header_key(name)))
    return next((f"{field} {bracket}{unit}".strip() for field in found), None)


def as_fields(header: Sequence[str]) -> list[str]:
    """A heading stays as it is where another column is that field already."""
    taken, names = {header_key(text.partition("(")[0]).rpartition(".")[2] for text in header}, []
    for text in header:
        field = field_of(text)
        is_free = field and field.split()[0] not in taken
        names.append(str(field) if is_free else text)
        taken.add(names[-1].partition(" ")[0])
    return names


def terms_among(header: Sequence[str]) -> list[str]:
    """The headings that could be any of a quote's three terms."""
    return [text for text in header if _ANY_TERM.search(header_key(text))]


def unread_figures(header: Sequence[str], rows: Sequence[Row], known: Collection[int]) -> list[str]:
    """A fee or a count in a column that is not read would change a total."""
    return [
        f"The column {quoted(text)} was not read, and changes no figure. "
        + (
            "Head it commitment_months, lease_months or loan_months, with (years) if it is in years."
            if terms_among([text])
            else f"If it bears on a price, work it in. If it is only yours, add keep={text.strip()}."
        )
        for at, text in enumerate(header)
        if at not in known
        and text.strip()
        and not _LABEL.search(text.lower())
        and any(_FIGURE.match(cell_text(row.cells[at])) for row in rows)
    ]


def with_implied(pairs: Pairs, usual_currency: str | None) -> Pairs:
    """The count in the GPU's name, and the currency of the amounts, where no cell gives them."""
    given, implied = dict(pairs), []
    for name, value in pairs:
        count, gpu = split_count(str(value)) if name.rpartition(".")[2] == "gpu" else (None, value)
        is_new = count and not {"gpu_count", f"{name}_count"} & given.keys()
        implied += [(name, gpu), (f"{name}_count", count)] if is_new else [(name, value)]
    amounts = [str(value) for name, value in pairs if is_money(name)]
    in_dollars = any("$" in amount for amount in amounts) and usual_currency not in CURRENCY_SIGNS["$"]
    currency = currency_in(amounts) or (None if in_dollars else usual_currency)
    return [*implied, ("currency", currency)] if currency and "currency" not in given else implied
