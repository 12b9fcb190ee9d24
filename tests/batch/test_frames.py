import io
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import costcalc

SAVINGS = 6023.01  # see conftest.py


def desktops(index=None, **columns):
    return pd.DataFrame({"utilization": [0.15, 0.15], "system_price": [2200, 2200], **columns}, index=index)


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(["a", "a"], name="team"),
        pd.Index([7, 3]),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 1)], names=["team", "utilization"]),
        pd.date_range("2027-03-01", periods=2, tz="UTC"),
    ],
)
def test_the_frame_comes_back_whole_and_the_input_is_unchanged(desktop, index):
    frame = desktops(
        index,
        ticket=["007", None],
        office=pd.Categorical(["x", "y"]),
        opened=pd.to_datetime(["2027-01-01", None]),
        waited=pd.to_timedelta([1, None], unit="h"),
        things=[{"a": 1}, np.zeros((2, 2))],
    )
    before = frame.copy()
    result = costcalc.batch(frame, desktop)
    assert_frame_equal(frame, before)
    assert_frame_equal(result.iloc[:, : frame.shape[1]], before)
    assert result["savings"].tolist() == [SAVINGS, SAVINGS]
    assert result["error"].isna().all()


def test_a_frame_gets_what_its_file_gets(send):
    text = "utilization,GPU Count,buy.gpu,verdict\n0.5,2,4090,mine\n0.2,,,\n7,1,3090,\n0.3,1.5,,\n"
    frame = pd.read_csv(io.StringIO(text))
    assert frame["buy.gpu"].dtype == frame["GPU Count"].dtype == float
    result = costcalc.batch(frame)
    from_file = pd.read_csv(io.BytesIO(send(text).data), dtype=dict(result.dtypes))
    assert_frame_equal(result, from_file)
    assert result["error"].notna().tolist() == [False, False, True, True]
    assert (result.loc[0, "result.buy.gpu"], result.loc[0, "buy.gpu_count"]) == ("rtx-4090", 2)


@pytest.mark.parametrize(
    "column",
    [
        np.array([0.15, np.nan], dtype="float32"),
        pd.array([0.15, None], dtype="Float32"),
        pd.Categorical([0.15, None]),
        pd.Categorical(["15%", None]),
        pd.array(["0,15", None], dtype="string"),
        [np.float64(0.15), pd.NA],
        [Decimal("0.15"), pd.NaT],
    ],
)
def test_any_dtype_is_read_and_what_is_missing_takes_the_default(desktop, column):
    result = costcalc.batch(desktops(utilization=column), desktop | {"workload": {"utilization": 0.3}})
    assert result["savings"].tolist() == [SAVINGS, 14246.02]  # 7,884 h x (2.14 - 0.054) - 2,200


def test_flags_counts_and_lists_are_those_of_a_request():
    frame = pd.DataFrame(
        {
            "needs_cuda": [np.True_, 1.0],
            "workload.gpu_count": [np.int8(2), 2.0],
            "rent.plans": [["on_demand", "spot"], "on_demand,spot"],
        },
        dtype=object,
    )
    answer = costcalc.compare(
        {
            "workload": {"utilization": 0.5, "needs_cuda": True, "gpu_count": 2},
            "rent": {"plans": ["on_demand", "spot"]},
        }
    )
    assert costcalc.batch(frame, {"utilization": 0.5})["savings"].tolist() == [answer["savings"]] * 2


@pytest.mark.parametrize(
    "frame", [pd.DataFrame(), pd.DataFrame(index=[5]), desktops().iloc[:0], desktops(utilization=[9, None])]
)
def test_result_columns_have_their_types_whatever_was_answered(frame):
    result = costcalc.batch(frame)
    names = ["savings", "horizon_months", "verdict", "warnings", "error"]
    assert [str(result[name].dtype) for name in names] == ["Float64", "Int64", "string", "string", "string"]
    assert result.index.equals(frame.index)
    assert result["savings"].isna().all()
    assert result["error"].notna().all()


def test_a_result_can_be_asked_again(desktop):
    first = costcalc.batch(desktops(), desktop)
    assert_frame_equal(costcalc.batch(first, desktop), first)


def test_headers_may_repeat_be_numbers_or_have_two_levels(desktop):
    row = [[0.15, 2200, "a", "b"]]
    for columns in (
        ["utilization", "system_price", 0, 0],
        pd.MultiIndex.from_tuples(
            [("workload", "utilization"), ("buy", "system_price"), ("x", ""), ("y", "")]
        ),
    ):
        assert costcalc.batch(pd.DataFrame(row, columns=columns), desktop)["savings"].tolist() == [SAVINGS]


def test_a_header_like_a_field_is_refused_unless_kept(desktop):
    frame = desktops(VRAM=[1, 2])
    with pytest.raises(costcalc.Refusal, match="min_vram_gb"):
        costcalc.batch(frame, desktop)
    for keep in ("VRAM", ["VRAM"], frame.columns[2:]):
        assert costcalc.batch(frame, desktop, keep=keep)["savings"].tolist() == [SAVINGS] * 2


def test_the_decimal_mark_settles_text_and_leaves_numbers_alone(desktop):
    frame = desktops(system_price=["2.200", 2200.0])
    defaults = desktop | {"hourly_price": 2.125, "electricity_price": 0.12}
    result = costcalc.batch(frame, defaults, decimal="comma")
    assert result["savings"].tolist() == [5963.88] * 2  # 3,942 h x 2.125 - 2,412.87


def test_bad_arguments_are_named():
    with pytest.raises(costcalc.Refusal, match="horizon_months"):
        costcalc.batch(desktops(), {"horizon_months": -1})
    with pytest.raises(TypeError, match="DataFrame"):
        costcalc.batch("questions.csv")


def test_files_are_answered_without_pandas():
    code = "import sys, costcalc.api.batch, costcalc.cli; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
