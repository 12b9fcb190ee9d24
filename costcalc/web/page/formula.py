"""The spreadsheet formula that fetches a page's main figure."""

from collections.abc import Callable
from typing import NamedTuple

from costcalc.formats.cells import value_at
from costcalc.inputs.notes import Json
from costcalc.web.access import required_token
from costcalc.web.page.query import DECIMAL, Query

_LONGEST_CELL_TEXT = 255  # Excel refuses a longer string in a formula


class Formula(NamedTuple):
    text: str
    gives: str
    needs_token: bool


def formula(answer: Json, headlines: dict[str, str], query: Query, url_of: Callable[[Query], str]) -> Formula:
    """For the first of the headlines that the answer has: a null would leave the cell empty."""
    headlines = headlines | {"summary": "the summary"}
    field = next(each for each in headlines if value_at(answer, each) is not None)
    needs_token = bool(required_token())
    url = url_of(query | {"field": field}) + "&token=" * needs_token
    pieces = [f'"{url[at : at + _LONGEST_CELL_TEXT]}"' for at in range(0, len(url), _LONGEST_CELL_TEXT)]
    pieces += ['ENCODEURL("YOUR_TOKEN")'] * needs_token
    fetch = f"WEBSERVICE({'&'.join(pieces)})"
    if not isinstance(
        value_at(answer, field), str
    ):  # read with the reply's mark, whatever the sheet's language
        mark = "," if query.get(DECIMAL) == "comma" else "."
        fetch = f'NUMBERVALUE({fetch},"{mark}")'
    return Formula(f"={fetch}", headlines[field], needs_token)
