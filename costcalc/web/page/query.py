"""A question as a page's URL holds it: text by dotted name."""

import contextlib
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from costcalc.errors import FieldError, Refusal
from costcalc.formats.dotted import read_fields
from costcalc.formats.numbers import NumberError, exact_text, format_number, parse_number
from costcalc.inputs.fields import SHARE, Quantity, Several, Whole
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.options import OPTIONS
from costcalc.web.page.labels import AMOUNT_UNITS

Query = dict[str, str]

AMOUNT_FIELDS = tuple(AMOUNT_UNITS)  # they share one box
# Names that only the page's own form sends. They never reach a link.
AMOUNT, AMOUNT_UNIT, CHOOSE, IN_PERCENT = "amount", "amount_unit", "choose", ":percent"
BEFORE, SHOWN = "before", "shown"  # the question that was last answered, and the one that the form last held
LAST_FILE = "last_file"
DECIMAL, SORT = "decimal", "sort"  # these say how to read and show, not what is asked

# What mail, advertising and social sites add to a link.
_TRACKING = re.compile(
    r"(utm|mtm|pk|mc|hsa|gad)_\w+|(fb|g|d|y|tw|tt)clid|msclkid|[gw]braid|igsh(id)?|srsltid|li_fat_id|mkt_tok"
    r"|_ga|_gl|_hsenc|_hsmi|ref|ref_src|trk",
    re.IGNORECASE,
)
_LONGEST = 4000  # characters of a question, which each of a page's links repeats
_GROUPED = re.compile(r"[1-9][0-9]{0,2},[0-9]{3} ?[A-Za-z/]*")
_COUNTED_IN = ("W", "GB", "GB/month", "h", "tokens", "requests/day")  # in which nobody writes thousandths


def is_share(form: Form, name: str) -> bool:
    field = form.fields.get(name)
    return isinstance(field, Quantity) and field.unit.startswith(SHARE)


def as_text(value: object) -> str:
    """A value of an answer, as a field that reads back as the same."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return exact_text(value)
    return ",".join(map(as_text, value)) if isinstance(value, list | tuple) else str(value)


def _share(text: str, decimal: str | None, in_percent: bool) -> str:
    """One spelling for each share, so that showing it in percent does not look like an edit."""
    with contextlib.suppress(NumberError):
        number = parse_number(text, decimal)
        if number.unit in ("", "%"):
            value = number.value / 100 if in_percent and not number.unit else number.value
            return as_text(float(f"{value:.12g}"))
    return text


def percent_text(text: str, decimal: str | None) -> str:
    """A share's text, for a box that has a percent sign after it."""
    with contextlib.suppress(NumberError):
        number = parse_number(text)
        if not number.unit:
            return format_number(float(f"{number.value * 100:.12g}"), decimal)
    return text


def _ungrouped(form: Form, name: str, text: str) -> str:
    """The page prints 1,440 W and 2,048 tokens, so it reads them."""
    field = form.fields.get(name)
    is_counted = isinstance(field, Whole) or (isinstance(field, Quantity) and field.unit in _COUNTED_IN)
    return text.replace(",", "") if is_counted and _GROUPED.fullmatch(text) else text


def read_query(form: Form, pairs: Iterable[tuple[str, str]]) -> tuple[Query, list[FieldError]]:
    """Known names become dotted and empty fields drop out. Unknown ones stay, for the form to refuse."""
    sent = [(name, text.strip()) for name, text in pairs if text.strip()]
    sent = [(name, text) for name, text in sent if name not in (BEFORE, SHOWN, LAST_FILE)]
    sent = [(name, text) for name, text in sent if not _TRACKING.fullmatch(name)]
    if sum(len(name) + len(text) for name, text in sent) > _LONGEST:
        message = f"Its fields run to over {_LONGEST:,} characters. Send fewer, or shorter ones."
        return {}, [FieldError("The question", message)]
    last = dict(sent)
    query: Query = {}
    errors = []
    for name, text in sent:
        if name in (AMOUNT_UNIT, CHOOSE):
            continue
        if name == AMOUNT and AMOUNT_UNIT in last:
            name = last[AMOUNT_UNIT] + IN_PERCENT
        bare = name.removesuffix(IN_PERCENT)
        dotted = meanings[0] if len(meanings := form.meanings(bare)) == 1 else bare
        if is_share(form, dotted):
            text = _share(text, last.get(DECIMAL), bare != name)
        elif DECIMAL not in last:
            text = _ungrouped(form, dotted, text)
        if query.setdefault(dotted, text) == text:
            continue
        if isinstance(form.fields.get(dotted), Several):
            query[dotted] += f",{text}"
        else:
            errors.append(FieldError(dotted, "This is given twice, with different values. Keep one."))
    return query, errors


def check(form: Form, query: Query) -> Checked:
    decimal = read_fields(OPTIONS, [(DECIMAL, query.get(DECIMAL))]).given.get(DECIMAL)
    return read_fields(form, without(query, DECIMAL, SORT).items(), decimal)


def value_of(form: Form, query: Query, name: str) -> Any:
    """One field as the API reads it, whatever is wrong with the others. None if it is absent or refused."""
    names = [each for each in (name, "currency") if each in form.fields]
    try:
        alone = Form({each: form.fields[each] for each in names})
        return check(alone, {each: query[each] for each in (*names, DECIMAL) if each in query}).given.get(
            name
        )
    except Refusal:
        return None


def without(query: Query, *names: str) -> Query:
    return {name: text for name, text in query.items() if name not in names}


def encoded(query: Query) -> str:
    return urlencode(query, safe=",:")


def with_query(url: str, query: Query) -> str:
    return f"{url}?{encoded(query)}" if query else url
