import datetime
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc.errors import Refusal
from costcalc.formats.dates import TimeReader, as_datetime

AFTERNOON = datetime.datetime(2026, 3, 25, 14, 5)
IN_UTC = AFTERNOON.replace(tzinfo=datetime.UTC)


def parse_times(cells, order=None):
    """A column as a usage log reads it, with None for what is no date."""
    reader = TimeReader(order)
    times = reader.read(cells, range(1, len(cells) + 1))
    reader.settle()
    return [
        None if math.isnan(seconds) else as_datetime(seconds, utc=not math.isnan(offset_s))
        for seconds, offset_s in zip(*times, strict=True)
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-25 14:05",
        " 2026-03-25T14:05:00 ",
        "2026/03/25 14:05:00.000",
        "2026-03-25_14-05-00",
        "25.03.2026 14:05",
        "25.3.26 14.05",
        "25/03/2026 14h05",
        "3/25/2026 2:05 PM",
        "3/25/26, 2:05:00 p.m.",
        "3/25/2026 2:05\u202fPM",
        "25-Mar-2026 14:05",
        "25. März 2026 14:05",
        "March 25th, 2026 at 2:05pm",
        "Wed Mar 25 14:05:00 2026",
        "20260325T140500",
        "20260325140500",
        "2026年3月25日 14:05",
        "46106.5868055556",
    ],
)
def test_spellings_of_one_time(cell):
    assert parse_times([cell]) == [AFTERNOON]


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-25T14:05:00Z",
        "2026-03-25 19:35:00+05:30",
        "2026-03-25 07:05:00 -0700",
        "2026-03-25 15:05+01",
        "Wed Mar 25 15:05:00 CET 2026",
        "Wed 25 Mar 2026 02:05:00 PM UTC",
        "Wed Mar 25 02:05:00 PM UTC 2026",
        "Wed, 25 Mar 2026 14:05:00 GMT",
        "1774447500",
        "1774447500000",
    ],
)
def test_a_time_with_a_zone_comes_back_in_utc(cell):
    assert parse_times([cell]) == [IN_UTC]


@pytest.mark.parametrize(("clock", "hour"), [("12:00 AM", 0), ("12:00 PM", 12), ("11 pm", 23), ("24:00", 24)])
def test_midnight_and_noon(clock, hour):
    assert parse_times([f"2026-03-25 {clock}"]) == [
        datetime.datetime(2026, 3, 25) + datetime.timedelta(hours=hour)
    ]


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "soon",
        "17",
        "14:05",
        "2026-02-29",
        "2026-13-01",
        "2026-03-25 25:00",
        "2026-03-25 14:60",
        "25 Foo 2026",
        "2026-03-25 14:05+99:00",
        "9" * 100,
    ],
)
def test_what_is_no_time(cell):
    assert parse_times([cell, "2026-03-25 14:05"]) == [None, AFTERNOON]


@pytest.mark.parametrize(("proof", "month"), [("25/03/2026", 2), ("03/25/2026", 1)])
def test_another_date_settles_the_order(proof, month):
    assert parse_times(["01/02/2026", proof])[0].month == month


def test_a_date_that_reads_the_same_both_ways_needs_no_order():
    assert parse_times(["03/03/2026"]) == [datetime.datetime(2026, 3, 3)]


@pytest.mark.parametrize(
    ("cells", "order", "message"),
    [
        (["01/02/2026"], None, "in row 1 could have the day or the month first"),
        (["25/03/2026", "03/25/2026"], None, "in row 1 has the day first, but .* in row 2"),
        (["25/03/2026"], "month_first", "cannot be month_first"),
        (["2026-03-25"], "ymd", "day_first or month_first"),
    ],
)
def test_an_order_is_never_guessed(cells, order, message):
    with pytest.raises(Refusal, match=message):
        parse_times(cells, order)


LAYOUTS = {
    "%Y-%m-%dT%H:%M:%S": None,
    "%d %b %Y %H:%M:%S": None,
    "%A, %B %d, %Y %I:%M:%S %p": None,
    "%a %b %d %H:%M:%S %Y": None,
    "%Y%m%d_%H%M%S": None,
    "%d.%m.%y %H:%M:%S": "day_first",
    "%m/%d/%Y %I:%M:%S %p": "month_first",
}
MOMENTS = st.datetimes(datetime.datetime(1971, 1, 1), datetime.datetime(2069, 1, 1))


@given(st.lists(MOMENTS, max_size=10), st.sampled_from(list(LAYOUTS)))
def test_what_strftime_writes_is_read_back(moments, layout):
    moments = [moment.replace(microsecond=0) for moment in moments]
    assert parse_times([f"{moment:{layout}}" for moment in moments], LAYOUTS[layout]) == moments


@given(MOMENTS, st.integers(-48, 56))
def test_any_offset(moment, quarters):
    moment = moment.replace(
        microsecond=0, tzinfo=datetime.timezone(datetime.timedelta(minutes=15 * quarters))
    )
    assert parse_times([moment.isoformat()]) == [moment]


@given(MOMENTS, st.sampled_from(list(LAYOUTS)), st.integers(0, 30), st.integers(0, 3), st.text(max_size=3))
def test_a_damaged_time_is_some_time_or_none(moment, layout, at, cut, inserted):
    text = f"{moment:{layout}}"
    try:
        (found,) = parse_times([text[:at] + inserted + text[at + cut :]], LAYOUTS[layout])
    except Refusal as refusal:
        found = refusal.errors[0].field
    assert found in (None, "date_order") or 1969 <= found.year <= 2200
