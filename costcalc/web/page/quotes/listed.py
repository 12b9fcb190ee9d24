"""A list of quotes among a page's fields, and the API's answer to it."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from costcalc.api.quotes import Ranked, rank_drafts
from costcalc.errors import Refusal
from costcalc.formats.dotted import read_fields
from costcalc.inputs.fields import Name
from costcalc.inputs.notes import Json
from costcalc.schemas.form import Checked, Form, nested
from costcalc.schemas.quotes import FORM, OWN, SHARED, SIDES, Draft
from costcalc.web.page.query import DECIMAL, Query, check

MOST_QUOTES = 20  # a link has to hold them all
FILE, SHEET = "file", "sheet"

_OF_A_QUOTE = re.compile(r"quotes\.(0|[1-9][0-9]?)\.(.+)")


def field_of(place: int, name: str) -> str:
    return f"quotes.{place}.{name}"


WHOLE_FORM = Form(
    {
        **FORM.fields,
        FILE: Name("File of quotes", "CSV or xlsx, with one quote a row."),
        **{field_of(place, name): field for place in range(MOST_QUOTES) for name, field in OWN.items()},
    }
)


def place_and_name(field: str) -> tuple[int, str] | None:
    """None unless the form has it, as a field of a quote."""
    found = _OF_A_QUOTE.fullmatch(field) if field in WHOLE_FORM.fields else None
    return (int(found[1]), found[2]) if found else None


def side_of(quote: Query) -> str | None:
    return next((side for side in SIDES if any(name.startswith(f"{side}.") for name in quote)), None)


def name_of(quote: Query) -> str:
    """As the answer spells it."""
    return " ".join(quote.get("name", "").split())


class Listed(NamedTuple):
    shared: Query  # the work, the site and the finance, and any name that is no field
    quotes: list[Query]

    @classmethod
    def of(cls, query: Query) -> "Listed":
        """A place that holds nothing is closed up."""
        shared: Query = {}
        quotes: dict[int, Query] = {}
        for field, text in query.items():
            if own := place_and_name(field):
                quotes.setdefault(own[0], {})[own[1]] = text
            else:
                shared[field] = text
        return cls(shared, [quotes[place] for place in sorted(quotes)])

    @property
    def query(self) -> Query:
        return self.shared | {
            field_of(place, name): text
            for place, quote in enumerate(self.quotes)
            for name, text in quote.items()
        }

    def with_filed(self, filed: Sequence[Query]) -> "Listed":
        """With the quotes of a file that is too long for the form."""
        return self._replace(quotes=[*self.quotes, *filed])

    def _read(self, quote: Query, form: Form, shared: Json) -> Checked:
        return read_fields(form, (shared | quote).items(), self.shared.get(DECIMAL))

    def rank(self) -> Ranked:
        if not self.quotes:
            raise Refusal.of("quotes", "There are none yet. Add one, or upload a file.")
        drafts = [
            Draft(quote.get("name"), f"Quote {number}", partial(self._read, quote))
            for number, quote in enumerate(self.quotes, 1)
        ]
        return rank_drafts(lambda: check(FORM, self.shared), drafts)

    def as_json(self) -> Json:
        """The same question as a request to the API, once it is known to be sound."""
        shared = check(Form(SHARED), self.shared).given
        currency = {"currency": shared.get("currency", "USD")}
        read = (self._read(quote, Form(OWN), currency).given for quote in self.quotes)
        own = [{name: given[name] for name in quote} for quote, given in zip(self.quotes, read, strict=True)]
        return nested(shared) | {"quotes": list(map(nested, own))}


EXAMPLE = Listed(
    {"workload.utilization": "0.6"},
    [
        {"name": name, f"{side}.gpu": "h100-sxm5-80gb", f"{side}.gpu_count": "8"}
        | {f"{side}.{field}": str(value) for field, value in figures.items()}
        | {"currency": "USD"}
        for name, side, figures in (
            ("Our own server", "buy", {"system_price": 250_000, "upkeep_per_year": 9000}),
            ("Leased server", "buy", {"lease_per_month": 7900, "lease_months": 36}),
            ("Reserved for a year", "rent", {"gpu_hour_price": 1.95, "commitment_months": 12}),
            ("On demand", "rent", {"gpu_hour_price": 2.99}),
        )
    ],
)
