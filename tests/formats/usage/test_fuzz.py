"""Whatever a log holds, it is read to sound figures or refused."""

import io
import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from costcalc import limits
from costcalc.errors import Refusal
from costcalc.formats.usage import read_usage

_TIMES = [f"2026-03-02 {hour:02}:{minute:02}:00" for hour in range(4) for minute in (0, 20, 40)]
LOGS = [
    [["timestamp", "gpus_in_use", "host"], *([time, str(row % 5), "a"] for row, time in enumerate(_TIMES))],
    [["hour", "gpus"], *([str(hour), "2.5"] for hour in range(8))],
    [["date", "hour", "gpus"], *(["2026-03-02", str(hour), "2"] for hour in range(8))],
    [
        ["job_id", "start", "end", "gpus"],
        *([str(row), time, _TIMES[-1], "2"] for row, time in enumerate(_TIMES)),
    ],
    [["start", "duration_s", "gpus"], *([time, "900", "2"] for time in _TIMES)],
    [
        ["JobID", "Start", "End", "Elapsed", "State", "AllocTRES"],
        *(
            [str(row), time, "Unknown", "01:00:00", "RUNNING", "gres/gpu=2"]
            for row, time in enumerate(_TIMES)
        ),
    ],
    [
        ["timestamp", "index", "utilization.gpu [%]"],
        *([time, gpu, "35 %"] for time in _TIMES for gpu in "01"),
    ],
    [["timestamp", "gpu0", "gpu1"], *([time, "0", "90"] for time in _TIMES)],
    [
        ["start_s", "end_s", "gpu_milli", "gpu_type"],
        *([str(row), "9000", "250", f"T{row % 2}"] for row in range(8)),
    ],
    [["Time", "node GPU 0", "node GPU 1"], *([time[11:], "0%", "90%"] for time in _TIMES)],
    [
        ["usage_start_time", "usage_end_time", "sku", "usage.amount", "usage.unit", "cost", "credits.type"],
        *([time, _TIMES[-1], "Nvidia L4 GPU", "600", "seconds", "0.1", ""] for time in _TIMES),
    ],
    [[time, "35 %", "512 MiB"] for time in _TIMES for _ in "01"],
]
ODD = [
    *(
        "",
        " ",
        "0",
        "-1",
        "1e309",
        "nan",
        "inf",
        "0,5",
        "1.000",
        "100000",
        "9" * 30,
        "[N/A]",
        "Unknown",
        "None",
    ),
    *("1970-01-01 00:00", "2199-12-31", "2026-02-30", "01/02/2026", "13/02/2026", "02/13/2026", "46000.5"),
    *("1772409600", "2026-03-02T00:00:00+05:30", "99999-23:59:59", "gres/gpu=999999999", "gpu", "17.batch"),
    *("timestamp", "gpus", "start", "end", "hour", "host", "util", '"', "a,b", "\x00", "²", "٣", *_TIMES[:2]),
]


@st.composite
def damaged_logs(draw):
    rows = [list(row) for row in draw(st.sampled_from(LOGS))]
    rows = rows[draw(st.integers(0, 1)) : draw(st.sampled_from([2, 3, 4, None, None]))]
    for _ in range(draw(st.integers(0, 4))):
        column, cell = draw(st.integers(0, 5)), draw(st.sampled_from(ODD) | st.text(max_size=8))
        for row in draw(st.just(rows[1:]) | st.lists(st.sampled_from(rows), min_size=1, max_size=3)):
            row[column % len(row)] = cell
    rows += draw(st.lists(st.sampled_from(rows), max_size=3))
    content = "\n".join(map(draw(st.sampled_from(",;|\t")).join, rows)).encode(errors="replace")
    return content[: draw(st.none() | st.integers(0, len(content)))]


def check(content, **options):
    try:
        usage = read_usage(io.BytesIO(content), **options)
    except Refusal as refusal:
        assert {field for field, _ in refusal.errors} <= {"usage", "usage_columns", "date_order"}  # noqa: PT017
        return
    json.dumps(usage.as_json(), allow_nan=False)
    assert np.all((usage.covered > 0) & (usage.covered <= 1 + 1e-9))
    assert 0 <= usage.demand.min() <= usage.demand.max() <= usage.peak_gpus + 1e-4 <= limits.GPUS + 1


@given(damaged_logs())
def test_a_damaged_log(content):
    check(content)


@given(
    damaged_logs(),
    st.lists(st.sampled_from(["-", "", *(name for log in LOGS[:-1] for name in log[0])]), max_size=6),
)
def test_any_names_for_its_columns(content, columns):
    check(content, columns=columns)


@given(st.binary(max_size=200))
def test_any_bytes(content):
    check(content)
