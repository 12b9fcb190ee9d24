"""The sheets of an xlsx workbook, streamed.

openpyxl cannot tell a formula with no stored value from an empty cell, and builds whole parts in memory,
so the XML is read here as events. It still supplies the rules for date formats.
"""

import datetime
import math
import posixpath
import re
import zipfile
import zlib
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import BinaryIO
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900, from_excel

from costcalc import limits
from costcalc.errors import Refusal, TooLarge, Unreadable
from costcalc.formats.tables.grid import (
    MAX_COLUMNS,
    MAX_ROW_CHARS,
    Cell,
    Dialect,
    Formatted,
    Formula,
    Grid,
    Line,
    is_blank,
)
from costcalc.formats.tables.merged import filled_down, merges_in

_MAX_SHEETS = 200
_MAX_PARTS = 20_000
_MAX_ELEMENTS = 200_000  # in a part that only describes the workbook; Excel allows 65,490 styles
_MAX_ROW = 2**24  # LibreOffice allows that many, Excel fewer
_MAX_DEPTH = 100
_MAX_TAG_BYTES = 1_000_000
_MAX_CELLS = 50_000_000  # empty ones included: a cell in the last column takes a few bytes to write
_BLOCK_BYTES = 16_384
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")
_SETTINGS = {
    "date1904",
    "fullCalcOnLoad",
    "name",
    "state",
    "id",
    "Id",
    "Type",
    "Target",
    "numFmtId",
    "formatCode",
}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)

Attributes = dict[str, str]


class _Strings:
    """Texts by number, packed: as objects, millions of short ones take several times the file's size."""

    def __init__(self) -> None:
        self._packed = bytearray()
        self._ends = array("Q", [0])

    def append(self, text: str) -> None:
        self._packed += text.encode()
        self._ends.append(len(self._packed))

    def __getitem__(self, number: int) -> str:
        if number < 0:
            raise IndexError(number)
        return self._packed[self._ends[number] : self._ends[number + 1]].decode()


@dataclass(frozen=True)
class _Book:
    archive: zipfile.ZipFile
    strings: _Strings
    formats: list[str]  # by style number
    epoch: datetime.datetime
    never_calculated: bool


def xlsx_grids(file: BinaryIO, field: str) -> list[Grid]:
    """The visible sheets, in order."""
    with _refusing_damage(field):
        archive = _open(file, field)
        path = _related(archive, "")["officeDocument"]
        parts = _related(archive, path)
        workbook = _elements(archive, path)
        settings = {
            key: value for _, tag, found in workbook if tag.endswith("Pr") for key, value in found.items()
        }
        book = _Book(
            archive,
            _shared_strings(archive, parts["sharedStrings"]) if "sharedStrings" in parts else _Strings(),
            _number_formats(archive, parts["styles"]) if "styles" in parts else [],
            CALENDAR_MAC_1904 if settings.get("date1904") in ("1", "true") else CALENDAR_WINDOWS_1900,
            settings.get("fullCalcOnLoad") in ("1", "true"),
        )
        sheets = [found for _, tag, found in workbook if tag == "sheet"]
        if len(sheets) > _MAX_SHEETS:
            raise TooLarge.of(
                field, f"The workbook has over {_MAX_SHEETS} sheets. Send only the one to read."
            )
        return [
            Grid(Dialect(xlsx=True), sheet["name"], partial(_lines, book, parts[sheet["id"]], field))
            for sheet in sheets
            if sheet.get("state", "visible") == "visible"
        ]


@contextmanager
def _refusing_damage(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except _DAMAGE:
        raise Unreadable.of(
            field,
            "The workbook or archive is damaged, or has a password. Save it again as plain xlsx or CSV.",
        ) from None


def only_file_in(file: BinaryIO, field: str) -> bytes | None:
    """What a plain zip archive of one file holds. A workbook has several."""
    with _refusing_damage(field):
        archive = _archive(file, field)
        names = [name for name in archive.namelist() if not re.search(r"^__MACOSX/|(/|\.DS_Store)$", name)]
        return archive.read(names[0]) if len(names) == 1 else None


def _archive(file: BinaryIO, field: str) -> zipfile.ZipFile:
    file.seek(0)  # zipfile lists every part on opening, so their directory entries are counted first
    if sum(block.count(b"PK\x01\x02") for block in iter(partial(file.read, 1 << 20), b"")) > _MAX_PARTS:
        raise TooLarge.of(field, f"The workbook has over {_MAX_PARTS:,} parts. Save the sheet as CSV.")
    archive = zipfile.ZipFile(file)
    # zipfile never unpacks more than a member's stated size, so the sum can be trusted.
    if sum(member.file_size for member in archive.infolist()) > limits.UPLOAD_BYTES:
        raise TooLarge.of(
            field, f"The file unpacks to over {limits.UPLOAD_BYTES // 10**6} MB. Send less of it, as CSV."
        )
    if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
        raise zipfile.BadZipFile
    return archive


def _open(file: BinaryIO, field: str) -> zipfile.ZipFile:
    archive = _archive(file, field)
    names = set(archive.namelist())
    if "xl/workbook.bin" in names:
        kind = "an .xlsb workbook"
    elif "content.xml" in names:
        kind = "an OpenDocument (.ods) file"
    elif "_rels/.rels" not in names:
        message = "The file is a zip archive. Unzip it and send one table, joining its parts end to end."
        raise Unreadable.of(field, message)
    elif names & {"word/document.xml", "ppt/presentation.xml"}:
        kind = "a document, but not an xlsx workbook"
    else:
        return archive
    raise Unreadable.of(field, f"The file is {kind}. Save the table as xlsx or CSV and send that.")


@lru_cache(maxsize=256)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _parse(
    archive: zipfile.ZipFile,
    path: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None],
    text: Callable[[str], None] | None = None,
) -> Iterator[None]:
    """Feed a part to the handlers, pausing after each block."""
    depth = 0

    def opened(name: str, attributes: Attributes) -> None:
        nonlocal depth
        depth += 1
        if depth > _MAX_DEPTH:
            raise ValueError("nested too deeply")
        start(_local(name), attributes)

    def closed(name: str) -> None:
        nonlocal depth
        depth -= 1
        end(_local(name))

    def no_doctype(*_: object) -> None:
        raise ValueError("entities could expand without limit")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, no_doctype
    with archive.open(path) as part:
        while block := part.read(_BLOCK_BYTES):
            parser.Parse(block)
            if part.tell() - parser.CurrentByteIndex > _MAX_TAG_BYTES:
                raise ValueError("endless tag")
            yield
    parser.Parse(b"", True)
    yield


def _elements(archive: zipfile.ZipFile, path: str) -> list[tuple[str, str, Attributes]]:
    """The parent, name and attributes of each element of a small part."""
    found: list[tuple[str, str, Attributes]] = []
    parents = [""]

    def start(tag: str, attributes: Attributes) -> None:
        if parents[-1] not in ("font", "border", "xf", "definedNames"):
            wanted = {_local(key): value for key, value in attributes.items() if _local(key) in _SETTINGS}
            found.append((parents[-1], tag, wanted))
        parents.append(tag)

    def end(_: str) -> None:
        parents.pop()

    for _ in _parse(archive, path, start, end):
        if len(found) > _MAX_ELEMENTS:
            raise ValueError("too many elements")
    return found


def _related(archive: zipfile.ZipFile, path: str) -> dict[str, str]:
    """The paths that a part refers to, by id and by type."""
    folder, name = posixpath.split(path)
    return {
        key: posixpath.normpath(posixpath.join(folder, found["Target"])).lstrip("/")
        for _, tag, found in _elements(archive, posixpath.join(folder, "_rels", name + ".rels"))
        if tag == "Relationship"
        for key in (found["Id"], posixpath.basename(found["Type"]))
    }


def _number_formats(archive: zipfile.ZipFile, path: str) -> list[str]:
    elements = _elements(archive, path)
    codes = dict(BUILTIN_FORMATS)
    codes |= {
        int(found["numFmtId"]): found["formatCode"] for parent, _, found in elements if parent == "numFmts"
    }
    styles = (found for parent, _, found in elements if parent == "cellXfs")
    used = (codes.get(int(style.get("numFmtId", 0)), "General") for style in styles)
    return [code if len(code) <= 255 else "General" for code in used]  # Excel's longest


class _Text:
    """Gathers the text of <t>, <v> and <f> elements, without the phonetic hints in <rPh>."""

    def __init__(self) -> None:
        self.parts: dict[str, str] = {}
        self._tag = ""
        self._phonetic = False

    def start(self, tag: str) -> None:
        if tag == "rPh":
            self._phonetic = True
        elif tag in ("v", "t", "f") and not self._phonetic:
            self._tag = tag
            self.parts.setdefault(tag, "")

    def end(self, tag: str) -> None:
        self._tag = ""
        if tag == "rPh":
            self._phonetic = False

    def add(self, text: str) -> None:
        if self._tag:
            self.parts[self._tag] += text
            if len(self.parts[self._tag]) > 4 * 32_767:  # Excel's longest cell, with room for escapes
                raise ValueError("endless cell")

    def take(self) -> dict[str, str]:
        parts, self.parts, self._tag = self.parts, {}, ""
        return parts


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _shared_strings(archive: zipfile.ZipFile, path: str) -> _Strings:
    strings, text = _Strings(), _Text()

    def end(tag: str) -> None:
        text.end(tag)
        if tag == "si":
            strings.append(_unescape(text.take().get("t", "")))

    for _ in _parse(archive, path, lambda tag, _: text.start(tag), end, text.add):
        pass
    return strings


class _Sheet:
    """Turns a sheet's events into lines."""

    def __init__(self, book: _Book, field: str) -> None:
        self.book, self.field = book, field
        self.text = _Text()
        self.lines: list[Line] = []
        self._cells: list[Cell] = []
        self._cell: Attributes = {}
        self._row = self._column = self._cells_read = self._row_chars = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell = attributes
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = column_index_from_string(letters) if letters else self._column + 1
        elif tag == "row":
            self._row, self._column, self._cells = int(attributes.get("r", self._row + 1)), 0, []
            self._row_chars = 0
            if not 0 < self._row <= _MAX_ROW:
                raise ValueError("row out of place")
        else:
            self.text.start(tag)

    def end(self, tag: str) -> None:
        if tag == "c":
            value = _value(self.book, self._cell, self.text.take())
            if value is not None:
                self._place(value)
        elif tag != "row":
            self.text.end(tag)
        elif not all(map(is_blank, self._cells)):
            self.lines.append((self._row, self._cells))

    def _place(self, value: Cell) -> None:
        if not len(self._cells) < self._column <= MAX_COLUMNS:
            raise ValueError("cell out of place")
        self._cells_read += self._column - len(self._cells)
        if self._cells_read > _MAX_CELLS:
            message = f"The sheet spans over {_MAX_CELLS:,} cells. Remove the columns on the far right."
            raise TooLarge.of(self.field, message)
        self._row_chars += len(value) if isinstance(value, str) else 0
        if self._row_chars > MAX_ROW_CHARS:
            message = f"Row {self._row} has over {MAX_ROW_CHARS:,} characters. Shorten it."
            raise TooLarge.of(self.field, message)
        self._cells += [None] * (self._column - 1 - len(self._cells))
        self._cells.append(value)


def _lines(book: _Book, path: str, field: str) -> Iterator[Line]:
    with _refusing_damage(field):
        with book.archive.open(path) as part:
            merges = merges_in(part, field)
        yield from filled_down(_stored_lines(book, path, field), merges, field)


def _stored_lines(book: _Book, path: str, field: str) -> Iterator[Line]:
    sheet = _Sheet(book, field)
    for _ in _parse(book.archive, path, sheet.start, sheet.end, sheet.text.add):
        yield from sheet.lines
        sheet.lines.clear()


def _value(book: _Book, cell: Attributes, parts: dict[str, str]) -> Cell:
    kind, stored = cell.get("t", "n"), parts.get("v", "")
    # Libraries that cannot calculate store nothing, or 0, and ask for a calculation on opening.
    if "f" in parts and ((not stored and kind != "str") or (stored == "0" and book.never_calculated)):
        return Formula("=" + parts["f"])
    if kind == "inlineStr":
        return _unescape(parts.get("t", ""))
    if not stored:
        return None
    if kind == "n":
        style = int(cell.get("s", 0))
        return _number(stored, book.formats[style] if style < len(book.formats) else "General", book.epoch)
    if kind == "s":
        return book.strings[int(stored)]
    return stored == "1" if kind == "b" else _unescape(stored)


def _number(stored: str, code: str, epoch: datetime.datetime) -> Cell:
    number = float(stored)
    if not math.isfinite(number):
        return "#NUM!"
    kind = _format_kind(code)
    if kind in ("date", "duration"):
        try:
            moment: Cell = from_excel(number, epoch, timedelta=kind == "duration")
        except (OverflowError, ValueError):
            return number
        return moment
    is_whole = number.is_integer() and abs(number) <= 2**53
    # A ticket number shown as 00123 is an identifier, and its zeros are part of it.
    if kind == "padded" and is_whole:
        return str(int(number)).zfill(len(code))
    if code.lower() not in ("general", "@", "0", ""):
        return Formatted.of(number, code)
    return int(number) if is_whole else number


@lru_cache(maxsize=256)
def _format_kind(code: str) -> str:
    if is_date_format(code):
        return "duration" if is_timedelta_format(code) else "date"
    return "padded" if re.fullmatch("00+", code) else "number"
