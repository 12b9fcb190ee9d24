"""sacct never quotes a cell, so a quotation mark in a job's name must not swallow the rows below it."""

import io
import re
from typing import BinaryIO, cast

from costcalc.formats.usage.layout import Layout

_HEAD_BYTES = 65_536
_WIDE = ("utf_16", "utf_32")
_QUOTED_CELL = re.compile(rb'"([0-9]{4}-[0-9-]{5}T[0-9:]{8}|[^"|\n]*(cpu|gres/gpu)=[^"|\n]*)"')


class _WithApostrophes(io.RawIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        return self._file.read(size).replace(b'"', b"'")


def without_quotes(file: BinaryIO, layout: Layout) -> BinaryIO | None:
    """A view of sacct's own output with no quotation marks. None for other logs, or one saved anew."""
    dialect = layout.grid.dialect
    if (layout.plan.kind, dialect.separator) != ("sacct", "|") or dialect.encoding.startswith(_WIDE):
        return None
    file.seek(0)
    return None if _QUOTED_CELL.search(file.read(_HEAD_BYTES)) else cast(BinaryIO, _WithApostrophes(file))
