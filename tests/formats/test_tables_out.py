import datetime
import io
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc.formats.csv_out import defuse, write_csv
from costcalc.formats.tables import Formatted, read_table
from costcalc.formats.xlsx_out import write_xlsx
from tests.tables import csv_lines, first_sheet

TEXTS = st.text() | st.lists(st.sampled_from([*'=+-@ \t\r\n",;<&1\x00\x0b\uffff', "_x000D_", "_x0041_"])).map(
    "".join
)


@pytest.mark.parametrize(
    "text",
    ["=1", "+A1", "-1+1", "@x", "\t1", "\r1", " \n=1", "＝1", "-", "-1" + " " * 10**5 + "x"],
    ids=lambda text: repr(text[:6]),
)
def test_text_that_would_run_is_defused(text):
    assert defuse(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-12.5", "+5%", "-2.200,00 €", "-$5", "-1e-3", "a=1", "'=1", ""])
def test_numbers_and_harmless_text_are_left_alone(text):
    assert defuse(text) == text


def test_each_kind_of_value_has_its_text():
    row = [-12.5, np.float64(0.5), np.float32(0.25), np.int64(3), Decimal("1.5"), True, None, float("inf")]
    content = write_csv(["=a"], [row], separator=";", decimal="comma", bom=False)
    assert content == b"'=a\r\n-12,5;0,5;0,25;3;1,5;true;;\r\n"


@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_csv_keeps_any_text_in_its_cell_and_starts_no_formula(texts, separator):
    _, row = csv_lines(write_csv(["a"], [texts], separator=separator), separator)
    assert all(cell in (text, f"'{text}") for cell, text in zip(row, texts, strict=True))
    assert not any(cell.startswith(("=", "@", "\t", "\r")) for cell in row)


def test_another_reader_finds_each_kind_of_cell_in_a_workbook():
    moments = [datetime.datetime(2027, 3, 1, 8, 30), datetime.time(8, 30), datetime.timedelta(hours=26)]
    row = ["=1", -12.5, 7, False, None, *moments, Formatted.of(0.15, '0%" <&>"')]
    sheet = first_sheet(write_xlsx(list("abcdefghi"), [row], 1, {1: "0.00"}))
    assert [cell.value for cell in sheet[2]] == row
    assert (sheet["A2"].data_type, sheet["B2"].number_format, sheet["I2"].number_format) == (
        "s",
        "0.00",
        '0%" <&>"',
    )


# A workbook stores 16 digits, one more than Excel keeps.
@given(TEXTS.filter(bool), st.floats(-1e308, 1e308).map(lambda number: float(f"{number:.16g}")))
def test_a_workbook_keeps_any_text_and_number(text, number):
    content = write_xlsx(["a", "b"], [[text, number]], 1, {})
    (row,) = read_table(io.BytesIO(content), "a".__eq__, 1).rows()
    assert row.cells == [text, number]


@pytest.mark.parametrize("text", ["<r><t>a</t></r>", "<r>&</r>", "{=1+1}", "mailto:a", "0012", " a\r\n"])
def test_text_that_looks_like_something_else_stays_text_in_a_workbook(text):
    content = write_xlsx(["a"], [[text]], 1, {})
    (row,) = read_table(io.BytesIO(content), "a".__eq__, 1).rows()
    assert row.cells == [text]
    assert first_sheet(content)["A2"].data_type == "s"
