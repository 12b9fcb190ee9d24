"""Delimited text: its possible separators and its lines."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO, TextIO, cast

from costcalc.errors import TooLarge, Unreadable
from costcalc.formats.encoding import encoding_of
from costcalc.formats.tables.grid import MAX_COLUMNS, MAX_ROW_CHARS, Dialect, Grid, Line

_SEPARATORS = ",;\t|"
_HEAD_BYTES = 65_536
_TELLING_BYTES = 4_000_000  # finding an encoding takes several times the size in memory
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class _View(io.RawIOBase):
    """A reader with a position of its own, which leaves the caller's file open."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def text_grids(file: BinaryIO, field: str) -> list[Grid]:
    """The file split at each separator that it may have."""
    encoding = encoding_of(_telling_part(file), field)
    head = _open(file, encoding).read(_HEAD_BYTES).removeprefix("\ufeff")
    if not head.strip():
        raise Unreadable.of(field, "The file is empty. Send a CSV or xlsx file with at least one row.")
    if len(_CONTROL.findall(head)) > len(head) / 50:
        raise Unreadable.of(
            field,
            "The file is neither text nor a workbook, or is UTF-16 with no byte-order mark. "
            "Save it as CSV in UTF-8, or as xlsx.",
        )
    declared = _SEP_LINE.fullmatch(re.split(r"[\r\n]", head, maxsplit=1)[0])
    if declared and declared[1] != '"':
        dialects = [Dialect(declared[1], encoding)]
    else:
        dialects = [Dialect(mark, encoding) for mark in _SEPARATORS if mark in head or mark in ",;"]
    text = partial(_open, file, encoding)
    return [Grid(dialect, None, partial(_lines, file, dialect, field), text) for dialect in dialects]


def _telling_part(file: BinaryIO) -> bytes:
    """The start, and the blocks that are not plain ASCII: the only accent may be on the last line."""
    file.seek(0)
    part = bytearray(file.read(_HEAD_BYTES))
    while block := file.read(_HEAD_BYTES):
        if not block.isascii():
            part += block
        if len(part) > _TELLING_BYTES and part[-4:].isascii():  # which cuts no character in two
            break
    return bytes(part)


def _open(file: BinaryIO, encoding: str) -> TextIO:
    return io.TextIOWrapper(io.BufferedReader(_View(file), 65_536), encoding, "replace", newline="")


def _lines(file: BinaryIO, dialect: Dialect, field: str) -> Iterator[Line]:
    start, chars, ended = 1, 0, False

    def physical_lines() -> Iterator[str]:
        nonlocal chars, ended
        for line in iter(partial(_open(file, dialect.encoding).readline, MAX_ROW_CHARS + 1), ""):
            chars += len(line)
            if chars > MAX_ROW_CHARS:
                raise csv.Error
            yield line.removeprefix("\ufeff")  # files joined end to end each bring a byte-order mark
        ended = True

    # Only a file that pads every separator, as nvidia-smi does, has spaces that belong to no cell.
    head = _QUOTED.sub("", _open(file, dialect.encoding).read(4096))
    padded = head.count(dialect.separator + " ") >= 0.95 * head.count(dialect.separator) > 0
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))
    reader = csv.reader(physical_lines(), delimiter=dialect.separator, skipinitialspace=padded)
    try:
        for cells in reader:
            if ended:  # the reader ran off the end inside a quoted cell
                raise csv.Error
            if len(cells) > MAX_COLUMNS:
                raise TooLarge.of(field, f"Row {start} has over {MAX_COLUMNS:,} cells. Remove some columns.")
            if "".join(cells).strip("\x00\x1a \t\u00a0") and not (start == 1 and _is_sep_line(cells)):
                yield cast(Line, (start, cells))
            start, chars = reader.line_num + 1, 0
    except csv.Error:
        raise Unreadable.of(
            field,
            f"Row {start} opens a quotation mark that is never closed, or has over {MAX_ROW_CHARS:,} "
            "characters. Close or remove the mark, or shorten the row.",
        ) from None


def _is_sep_line(cells: list[str]) -> bool:
    text = "".join(cells).strip().lower()
    return text.startswith("sep=") and len(text) <= len("sep=;")
