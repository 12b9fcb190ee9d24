"""The GPUs of a row in a price list, from its name, count and memory together."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from costcalc.formats.numbers import NumberError, parse_number, quoted
from costcalc.formats.prices.cells import plain_text
from costcalc.formats.prices.columns import Columns
from costcalc.formats.prices.list_layout import FORM, role_of
from costcalc.formats.prices.terms import words_of
from costcalc.formats.tables import Row, Table
from pricing.catalog import Catalog
from pricing.gpu_names import GpuMatch, match_gpu, with_memory
from pricing.gpu_spellings import split_count
from pricing.names import UnknownName, one_of

RowFault = tuple[int, tuple[str, str]]  # the row, the column and what is wrong

_EACH, _ALL = "each", "all"
_SIZE = re.compile(r"(?P<times>[0-9]+ ?[x×] ?)?(?P<size>[0-9]{1,7}(?:[.,][0-9]+)?) ?(?P<unit>[mt](?=i?b))?")


class Unclear(UnknownName):
    """The row could mean two things, so it must not be passed over as unknown."""


class GpuCells:
    def __init__(
        self, catalog: Catalog, header: Sequence[str], roles: Mapping[str, int], rows: Sequence[Row]
    ) -> None:
        self._catalog, self._roles = catalog, roles
        self._memory_at = roles.get("memory", roles.get("any_memory"))
        self._heading = "" if self._memory_at is None else words_of(header[self._memory_at])
        self._bases = (
            {_EACH} if "per gpu" in self._heading else {_ALL} if "total" in self._heading else {_EACH, _ALL}
        )
        # A row that can be read one way only shows whether the column is for each GPU or for all.
        shown: set[str] = set()
        for row in rows if self._memory_at is not None else ():
            with suppress(UnknownName):
                if len(readings := self._readings(row)) == 1:
                    shown.update(readings)
                elif not readings and "memory" not in roles:  # a bare `Memory` that fits no GPU is the host's
                    self._memory_at = None
        self._bases = shown if len(shown) == 1 else self._bases

    def name(self, row: Row) -> str:
        name, form = split_count(self._text(row, "gpu")[:200])[1], self._text(row, "form")
        return f"{name} {form}" if FORM.fullmatch(form) and not FORM.search(name) else name

    def count(self, row: Row) -> str:
        """As written in its column, else in the name. Empty if in neither."""
        written, in_name = self._text(row, "gpu_count").lstrip("xX× "), self.count_in_name(row)
        return written or str(in_name or "")

    def count_in_name(self, row: Row) -> int | None:
        return split_count(self._text(row, "gpu")[:200])[0]

    def gpu(self, row: Row) -> str:
        """A name for `match_gpu`. Raises `UnknownName`."""
        if (in_name := self.count_in_name(row)) and in_name != whole_count(self.count(row)):
            raise Unclear(
                f"The name says {in_name} GPUs, but the count is {quoted(self.count(row))}. Mend one."
            )
        name, readings = self.name(row), self._readings(row)
        found = {match.members: match for match in readings.values()}
        if len(found) > 1:
            raise Unclear(
                f"Its memory could be that of each GPU or of all, so it could be the "
                f"{one_of(match.name for match in found.values())}. "
                "Head that column `VRAM per GPU` or `Total VRAM`."
            )
        if found:
            (match,) = found.values()
            if not match.usual:
                match_gpu(self._catalog, name)  # which names the cards to choose from
            return match.usual if len(match.members) == 1 else match.name
        if self._size_gb(row):
            raise UnknownName(
                f"No {name} in the catalog has {plain_text(row.cells[self._memory_at or 0])[:40]} of memory."
            )
        return name

    def _text(self, row: Row, role: str) -> str:
        return plain_text(row.cells[self._roles[role]]) if role in self._roles else ""

    def _size_gb(self, row: Row) -> tuple[float, bool] | None:
        """The size, and whether the cell says that it is for each GPU, as `8 x 80 GB` does."""
        text = "" if self._memory_at is None else plain_text(row.cells[self._memory_at]).lower()
        if not (found := _SIZE.match(text)):
            return None
        unit = found["unit"] or ("m" if re.search(r"\bmi?b", self._heading) else "")
        size = float(re.sub(r",(?=[0-9]{3}$)", "", found["size"]).replace(",", "."))
        unit = unit or ("m" if size > 4000 else "")
        return size * {"m": 1 / 1024, "t": 1000, "": 1}[unit], bool(found["times"])

    def _readings(self, row: Row) -> dict[str, GpuMatch]:
        name, size = self.name(row), self._size_gb(row)
        if size is None:
            match_gpu(self._catalog, name)
            return {}
        divisors = {_EACH: 1, _ALL: 1 if size[1] else whole_count(self.count(row)) or 1}
        found = {
            basis: with_memory(self._catalog, name, size[0] / divisors[basis])
            for basis in sorted(self._bases)
        }
        return {basis: match for basis, match in found.items() if match}


def whole_count(text: str) -> int | None:
    with suppress(NumberError):
        value = parse_number(text).value
        return int(value) if value.is_integer() and value > 0 else None
    return None


def with_exact_gpus(
    table: Table, columns: Columns, rows: Sequence[Row], catalog: Catalog, faults: list[RowFault]
) -> tuple[Columns, list[Row]]:
    """Hardware rows with the GPU that a memory column means, the count that stands in `8x H100`, and the
    condition under any heading.
    """
    memory = next((at for at, text in enumerate(table.header) if role_of(text) == "memory"), None)
    roles = columns.positions | ({} if memory is None else {"memory": memory})
    gpus, width, exact = GpuCells(catalog, table.header, roles, rows), len(table.header), []
    for row in rows:
        try:
            name = gpus.gpu(row) if memory is not None or gpus.count_in_name(row) else row.cells[roles["gpu"]]
            exact.append(row._replace(cells=[*row.cells, name, gpus.count(row)]))
        except UnknownName as error:
            faults.append((row.line, ("gpu", str(error))))
    positions = columns.positions | {"gpu": width, "gpu_count": width + 1}
    for at, text in enumerate(table.header):
        cells = {plain_text(row.cells[at]).lower() for row in rows} - {""}
        if text in columns.ignored and cells and cells <= {"new", "used", "refurbished"}:
            positions.setdefault("condition", at)
    used = {table.header[at] for at in (memory, positions.get("condition")) if at is not None}
    ignored = [text for text in columns.ignored if text not in used]
    return dataclasses.replace(columns, positions=positions, ignored=ignored), exact
