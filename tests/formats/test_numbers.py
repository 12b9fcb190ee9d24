import math
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc.formats.numbers import (
    COMMA,
    POINT,
    UNSURE,
    NumberError,
    format_number,
    parse_number,
)
from costcalc.formats.tables import Dialect

MARKS = st.sampled_from([None, POINT, COMMA, UNSURE])
PIECES = [
    *"0123456789.,,..' -+%$€()/eEkM\u00a0−٣²",
    "00",
    "000",
    "W",
    "kW",
    " per ",
    "month",
    "USD",
    "h",
    "9" * 30,
]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("15%", 0.15, "%"),
        ("8.2 %", 0.082, "%"),
        ("%15", 0.15, "%"),
        ("0,15", 0.15, ""),
        ("0,125", 0.125, ""),
        (".5", 0.5, ""),
        ("5.", 5, ""),
        ("+5", 5, ""),
        ("−12,5", -12.5, ""),
        ("($1,200.50)", -1200.5, "$"),
        ("-$5", -5, "$"),
        ("$-5", -5, "$"),
        ("$2,200.00", 2200, "$"),
        ("2.200,00 €", 2200, "€"),
        ("1 500", 1500, ""),
        ("1\u202f500,5", 1500.5, ""),
        ("CHF 1’500.50", 1500.5, "CHF"),
        ("2.200,- €", 2200, "€"),
        ("CHF 1'500.–", 1500, "CHF"),
        ("1,234,567", 1234567, ""),
        ("1.234.567", 1234567, ""),
        ("₹12,34,567", 1234567, "INR"),
        ("1.5E-3", 0.0015, ""),
        ("1,5E+03", 1500, ""),
        ("１５％", 0.15, "%"),
        ("350 W", 350, "W"),
        ("1.2kW", 1200, "W"),
        ("2 TB", 2000, "GB"),
        ("$1.5M", 1.5e6, "$"),
        ("25k €", 25000, "€"),
        ("$5 CAD", 5, "CAD"),
        ("120 EUR/MWh", 0.12, "EUR/kWh"),
        ("$0.08 per GB-month", 0.08, "$/GB/month"),
        ("8 h/day", 8, "h/day"),
        ("4-bit", 4, "bits"),
        ("70B", 70, "B"),
        ("'0.5", 0.5, ""),
    ],
)
@pytest.mark.parametrize("decimal", [None, POINT, COMMA, UNSURE])
def test_a_number_with_one_reading_is_read_whatever_the_mark(text, value, unit, decimal):
    assert parse_number(text, decimal) == (value, unit)


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [("2,200", POINT, 2200), ("2,200", COMMA, 2.2), ("2.200", COMMA, 2200), ("2.200", None, 2.2)],
)
def test_the_mark_settles_two_readings(text, decimal, value):
    assert parse_number(text, decimal).value == value


@pytest.mark.parametrize(
    ("text", "decimal"), [("2,200", None), ("$2,200", UNSURE), ("2.200", UNSURE), ("2.200 €", None)]
)
def test_two_readings_are_both_named(text, decimal):
    with pytest.raises(NumberError, match=r"could be 2200 or 2\.2\."):
        parse_number(text, decimal)


@pytest.mark.parametrize(
    "text",
    [
        *("", "-", "nan", "inf", "1e999", "1_000", "0x10", "1,2,3", "1.2.3", "12 34", "1,23.5", "1,000,00"),
        *("5-10", "1.-2", "1/2", "~5", "<5", "5+", "--5", "(-5)", "5 apples", "$5%", "€5 USD", "5k", "5 mW"),
        *("½", "#N/A", "=1+1", "2027-03-01", "8:00"),
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(NumberError):
        parse_number(text, POINT)


@pytest.mark.parametrize(
    ("cells", "mark"),
    [
        (["2,200", "0.5"], POINT),
        (["2.200", "12,5 %"], COMMA),
        (["1.234.567"], COMMA),
        (["2,200", "7", "n/a"], None),
        (["0,5", "0.5"], UNSURE),
        (["1.", "v1.2", "approx. 3"], None),
    ],
)
def test_only_cells_with_one_reading_show_the_mark(cells, mark):
    assert Dialect().decimal_mark(cells) == mark


@pytest.mark.parametrize(
    ("value", "text"),
    [(2200.0, "2200"), (-0.0, "0"), (1e-7, "0,0000001"), (1e16, "1" + "0" * 16), (-1.5, "-1,5")],
)
def test_numbers_are_written_plainly(value, text):
    assert format_number(value, COMMA) == text


@given(st.floats(-1e30, 1e30).filter(lambda x: x == 0 or abs(x) > 1e-30), st.sampled_from([POINT, COMMA]))
def test_what_is_written_reads_back(value, decimal):
    assert parse_number(format_number(value, decimal), decimal).value == value


@given(
    st.integers(-(10**12), 10**12),
    st.integers(0, 4),
    st.sampled_from([",.", ".,", " ,", " .", "'.", "\u00a0,"]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}", " {} W "]),
)
def test_a_grouped_number_is_read_right_or_refused_as_having_two_readings(digits, places, marks, around):
    value = Decimal(digits).scaleb(-places)
    text = around.format(f"{value:,f}".translate(str.maketrans(",.", marks)))
    assert parse_number(text, COMMA if marks[1] == "," else POINT).value == float(value)
    try:
        unaided = parse_number(text, UNSURE).value
    except NumberError as error:
        unaided = float(value) if "could be" in str(error) else None
    assert unaided == float(value)


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join), MARKS)
def test_any_text_is_a_finite_number_or_a_short_refusal(text, decimal):
    try:
        is_sound = math.isfinite(parse_number(text, decimal).value)
    except NumberError as error:
        is_sound = len(str(error)) < 250 and str(error).isprintable()
    assert is_sound
