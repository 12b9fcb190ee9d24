"""What the routes, the spec, the commands and the Python functions all know of a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from marshmallow import Schema

from costcalc.formats.cells import Columns
from costcalc.inputs.notes import Json
from costcalc.schemas.form import Checked, Form

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

ASSUMPTION_COLUMNS = Columns(("field", "value", "origin", "source", "date", "currency"), "assumptions")


class Export(NamedTuple):
    """An answer as a file, served under its own suffix."""

    media_type: str
    description: str
    write: Callable[[Checked], bytes]


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    path: str  # `{name}` in it is the form's field `name`
    summary: str
    form: Form
    answer: Callable[[Checked], Json]
    response: type[Schema]
    tables: Mapping[str, Columns]  # for `.csv`; the first is the default
    example: Json  # a request, by dotted name
    takes_post: bool = True
    exports: Mapping[str, Export] = field(default_factory=dict)  # by suffix

    def ask(self, document: object) -> Json:
        """Answer a request that is nested as JSON is."""
        return self.answer(self.form.load(document))
