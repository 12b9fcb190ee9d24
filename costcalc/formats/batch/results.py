"""The result columns: their names beside the user's, their cells, and those of an earlier run."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from costcalc.errors import FieldError
from costcalc.formats.cells import as_cell
from costcalc.formats.tables import Cell
from costcalc.inputs.notes import Json

_ERROR = "error"
_PREFIX = "result."
_ERROR_CHARS = 1_000
_SIGNS_OF_A_RUN = 3  # one or two such names may be the user's own
_MONEY = ("savings", "total", "costs")


class Results:
    def __init__(self, paths: Sequence[str], added: Sequence[str], fields: Collection[str]) -> None:
        """Paths lead into an answer. Some of them, such as `buy.gpu`, are `fields` of a question too.

        Those `added` since the first release stand after `error`, so that no column moves.
        """
        self.names = (*paths, _ERROR, *added)
        self.never_fields = {name for name in self.names if "." in name and name not in fields}
        self._steps = [[] if name == _ERROR else name.split(".") for name in self.names]
        # Columns that stand together and come from one block of the answer, which is then looked up once.
        self._neighbours = [
            (block, [steps[-1] if steps else "" for steps in run])
            for (block, _), run in groupby(self._steps, lambda steps: (steps[:-1], bool(steps)))
        ]

    def header(self, beside: Sequence[str]) -> list[str]:
        """A name that the user's columns have already becomes `result.NAME`, so that no look-up finds two."""
        taken = {name.strip().casefold() for name in beside}

        def free(name: str) -> str:
            return free(_PREFIX + name) if name in taken else name

        return [free(name) for name in self.names]

    def earlier(self, header: Sequence[str]) -> set[int]:
        """The columns of an earlier run. Read as fields, they would pin each row to its old answer."""
        bare = [name.strip().rpartition(_PREFIX)[2] for name in header]
        leading = {"verdict", "savings", *self.never_fields}
        starts = {name: position for position, name in enumerate(bare) if name in leading}
        if len(starts) < _SIGNS_OF_A_RUN:
            return set()
        start = min(starts.values())
        end = bare.index(_ERROR, start) + 1 if _ERROR in bare[start:] else len(bare)
        while end < len(bare) and bare[end] in self.names[self.names.index(_ERROR) + 1 :]:
            end += 1
        return {position for position in range(start, end) if bare[position] in self.names}

    def number_formats(self, first_column: int) -> dict[int, str]:
        return {
            column: "#,##0.00"
            for column, steps in enumerate(self._steps, first_column)
            if not set(steps).isdisjoint(_MONEY)
        }

    def answered(self, answer: Json) -> list[Cell]:
        cells: list[Any] = []
        for steps, names in self._neighbours:
            block: Any = answer if names[0] else None
            for step in steps:
                block = block and block[step]
            cells += map(block.__getitem__, names) if block else [None] * len(names)
        return [as_cell(cell) if type(cell) is list else cell for cell in cells]

    def refused(self, errors: Sequence[FieldError]) -> list[Cell]:
        text = " ".join(f"{field}: {message}" for field, message in errors)
        if len(text) > _ERROR_CHARS:
            text = f"{text[:_ERROR_CHARS]}... ({len(errors)} in all)"
        return [None if steps else text for steps in self._steps]
