"""What an answer says about itself: the values that it assumed, and its warnings."""

import datetime
import functools
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Json = dict[str, Any]

iso_date = functools.lru_cache(maxsize=1024)(
    datetime.date.isoformat
)  # a tenth of the time of writing it anew


class Source(NamedTuple):
    """Where a value that the user did not give came from."""

    origin: str = "default"  # or catalog, or estimate
    source: str | None = None
    date: datetime.date | None = None


class Notes:
    """Collects `assumptions` and `warnings` while a question is answered."""

    def __init__(self) -> None:
        self.assumptions: dict[str, Json] = {}
        self.warnings: list[Json] = []
        self.leads: dict[str, str] = {}  # by warning: a short sentence with which a summary may open

    def assume(
        self,
        field: str,
        value: T,
        origin: str = "default",
        source: str | None = None,
        date: datetime.date | None = None,
    ) -> T:
        """Record a value under the field that overrides it. `origin`: catalog, estimate or default."""
        self.assumptions[field] = {
            "field": field,
            # Twelve digits drop the noise of binary fractions, yet give the same totals when sent back.
            "value": float(f"{value:.12g}") if isinstance(value, float) and value % 1 else value,
            "origin": origin,
            "source": source,
            "date": date and iso_date(date),
        }
        return value

    def given_or(self, field: str, given: T | None, default: T) -> T:
        """The user's value, else the default, recorded."""
        return self.assume(field, default) if given is None else given

    def warn(self, code: str, message: str, lead: str = "", *, first: bool = False) -> None:
        if lead:
            self.leads[code] = lead if first else self.leads.get(code, lead)
        warning = {"code": code, "message": message}
        if warning not in self.warnings:
            self.warnings.insert(0 if first else len(self.warnings), warning)

    def tell(self, code: str, sentence: str, remedy: str = "") -> None:
        """A warning whose sentence may stand in the summary too."""
        self.warn(code, f"{sentence} {remedy}".rstrip(), sentence)

    def has_warned(self, code: str) -> bool:
        return any(warning["code"] == code for warning in self.warnings)

    def as_json(self) -> Json:
        return {"assumptions": list(self.assumptions.values()), "warnings": self.warnings}
