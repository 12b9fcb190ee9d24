import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc import limits
from costcalc.errors import Refusal, TooLarge, Unreadable
from costcalc.formats.tables import Formula, cell_text, header_key, read_table
from tests.tables import workbook

SHEET = "xl/worksheets/sheet1.xml"
BOOK = workbook(A=[["gpu", "price"], ["L4", (0.5, "0%")], [datetime.datetime(2027, 3, 1), ("=1+1", 2)]])


def table(content, most=1000):
    content = content.encode() if isinstance(content, str) else content
    return read_table(io.BytesIO(content), lambda text: header_key(text) in ("gpu", "price"), most)


def cells(content):
    return [row.cells for row in table(content).rows()]


def parts(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def edited(old, new, part=SHEET):
    members = parts(BOOK)
    assert old in members[part]
    return zipped(members | {part: members[part].replace(old, new, 1)})


def test_rows_have_an_editors_numbers_past_titles_gaps_and_repeated_headers():
    found = table('Price list\n\ngpu,price\n"two\nlines",1\n,\ngpu,price\nNA,2\n')
    assert (found.header_line, found.header) == (3, ["gpu", "price"])
    assert [(row.line, row.cells) for row in found.rows()] == [(4, ["two\nlines", "1"]), (8, ["NA", "2"])]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("price\n0,15\n", [["0,15"]]),
        ("gpu;price\na,b,c;1,5\n", [["a,b,c", "1,5"]]),
        ("gpu,price\na;b;c,1\n", [["a;b;c", "1"]]),
        ("gpu,price,,\nL4,1,,\n", [["L4", "1"]]),
        ("gpu,price\nL4,1,\n\x1a", [["L4", "1"]]),
        ('gpu, price\n"a,b", "1,5"\n', [["a,b", "1,5"]]),
        ('gpu,price\n5" fan, 1\n', [['5" fan', " 1"]]),
        ("gpu,price\n" + "L4,1\n" * 999 + "é,2", [["L4", "1"]] * 999 + [["é", "2"]]),
        (("gpu,price\n" + "x" * 70_000 + ",1\né,2").encode("cp1252"), [["x" * 70_000, "1"], ["é", "2"]]),
        (b"\xef\xbb\xbfgpu,price\nL4,1\n" * 2, [["L4", "1"]] * 2),
    ],
    ids=range(10),
)
def test_text_is_split_as_its_author_meant(content, expected):
    assert cells(content) == expected


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        ("price;gpu\n2.200;a\n", "unsure"),
        ("price;gpu\n0.5;a\n", "point"),
        ('price,gpu\n"0,5",1.5\n', "comma"),
    ],
)
def test_only_numeric_cells_settle_the_decimal_mark(content, mark):
    assert table(content).decimal_mark([0]) == mark


def test_a_workbooks_cells_have_their_kinds():
    (name, share), (day, total) = cells(BOOK)
    assert (name, share, share.code, day, total) == ("L4", 0.5, "0%", datetime.datetime(2027, 3, 1), 2)


def test_another_writers_workbook_with_1904_dates_a_hidden_sheet_and_no_stored_values():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.epoch = datetime.datetime(1904, 1, 1)
    for sheet in (book.create_sheet("Shown"), book["Sheet"]):
        sheet.append(["gpu", "price"])
        sheet.append([datetime.datetime(2027, 3, 1), f"={sheet.title}!A1"])
    book.active, book["Sheet"].sheet_state = 1, "hidden"
    book.save(out)
    ((day, formula),) = cells(out.getvalue())
    assert (day, formula, type(formula)) == (datetime.datetime(2027, 3, 1), "=Shown!A1", Formula)


def test_styled_text_is_joined_without_its_phonetic_hints():
    runs = b"<r><t>L</t></r><r><rPr><b/></rPr><t>40</t></r><rPh><t>eru</t></rPh>"
    assert cells(edited(b"<t>L4</t>", runs, "xl/sharedStrings.xml"))[0][0] == "L40"


@pytest.mark.parametrize(
    ("cell", "text"),
    [(datetime.timedelta(hours=26), "26:00:00"), (datetime.timedelta(minutes=-90), "-1:30:00"), (2.0, "2")],
)
def test_any_cell_has_a_text(cell, text):
    assert cell_text(cell) == text


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b" \n", "empty"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"\x1f\x8b", "compressed"),
        (bytes(range(256)), "neither text nor a workbook"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (zipped({"a.csv": "gpu"}), "Unzip it"),
        (BOOK[:-40], "damaged"),
        (edited(b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "damaged"),
        (edited(b"<v>2</v>", b"<v>-1</v>"), "damaged"),
        (edited(b"<sheetData>", b"<sheetData>" + b"<a>" * 200), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_table_is_named(content, says):
    with pytest.raises(Unreadable, match=says):
        cells(content)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: "gpu\n" + "a\n" * 1001, "over 1,000 rows"),
        (lambda: "gpu,price\n" + "a," * 20_000, "over 16,384 cells"),
        (lambda: "gpu\n" + "a" * 3_000_000, "over 2 MB"),
        (lambda: zipped(parts(BOOK) | {"padding": b" " * 3_000_000}), "unpacks to over 2 MB"),
        (lambda: zipped({str(number): "" for number in range(20_001)}), "over 20,000 parts"),
        (lambda: workbook(A=[["gpu"], ["x" * 30_000] * 40]), "Row 2 has over 1,000,000 characters"),
        (lambda: workbook(**{f"S{at}": [["x" * 30_000] * 30] for at in range(30)}), "too much text"),
    ],
)
def test_limits_are_named(monkeypatch, make, says):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2_000_000)
    with pytest.raises(TooLarge, match=says):
        cells(make())


@given(
    st.lists(st.lists(st.text("aé€1,;|\t\"'\n\r .", max_size=8), min_size=2, max_size=2), max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_writes_is_read_back(rows, separator, encoding, quoting):
    rows = [[f"x{first}", second] for first, second in rows]
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([["gpu", "price"], *rows])
    assert cells(text.getvalue().encode(encoding)) == rows


def is_read_or_refused(content):
    try:
        found = table(content)
        return all(len(row.cells) == len(found.header) for row in found.rows())
    except Refusal as refusal:
        return bool(str(refusal).encode())


TEXT_PIECES = [
    b"gpu",
    b"price",
    b"sep=",
    b"\xff\xfe",
    b"\xef\xbb\xbf",
    *(bytes([each]) for each in b'",;\t\n\r \x00\x81'),
]
XML_PIECES = [
    b"",
    b"-1",
    b"1e999",
    b"nan",
    b"9" * 30,
    b'"',
    b"<c/>",
    b"<row/>",
    b"<f/>",
    b"&#0;",
    b"ZZZZ1",
    b"\xff",
]


@given(st.binary() | st.lists(st.sampled_from(TEXT_PIECES), max_size=30).map(b"".join))
def test_any_bytes_are_read_or_refused(content):
    assert is_read_or_refused(content)


@given(st.integers(0, len(BOOK) - 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_archive_is_read_or_refused(at, noise):
    assert is_read_or_refused(BOOK[:at] + noise + BOOK[at + len(noise) :])


@given(st.sampled_from([SHEET] * 5 + list(parts(BOOK))), st.data())
def test_damaged_xml_is_read_or_refused(name, data):
    members = parts(BOOK)
    xml = members[name]
    at = data.draw(st.sampled_from([at + 1 for at, byte in enumerate(xml) if byte in b'">']))
    damaged = xml[:at] + data.draw(st.sampled_from(XML_PIECES)) + xml[at + data.draw(st.integers(0, 3)) :]
    assert is_read_or_refused(zipped(members | {name: damaged}))
