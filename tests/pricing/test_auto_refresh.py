"""Every command here is a stand-in that appends to a file."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pricing.refresh import auto as auto_refresh
from pricing.refresh.auto import refresh_if_due, start_auto_refresh

DAY_S = 86_400


@pytest.fixture
def runs(tmp_path):
    (tmp_path / "runs").touch()
    return tmp_path / "runs"


def stand_in(runs, then="pass"):
    return [
        sys.executable,
        "-c",
        f"import sys, time; print(1, file=open(sys.argv[1], 'a'), flush=True); {then}",
        runs,
    ]


def count(runs):
    return len(runs.read_text().split())


@pytest.mark.parametrize("setting", [None, "", "0"])
def test_it_is_off_by_default(runs, monkeypatch, setting):
    if setting is not None:
        monkeypatch.setenv("COSTCALC_REFRESH_HOURS", setting)
    assert start_auto_refresh(stand_in(runs)) is None


@pytest.mark.parametrize("setting", ["daily", "-1", "nan", "inf"])
def test_a_bad_setting_is_refused(runs, monkeypatch, setting):
    monkeypatch.setenv("COSTCALC_REFRESH_HOURS", setting)
    with pytest.raises(ValueError, match=r"COSTCALC_REFRESH_HOURS.*such as 24"):
        start_auto_refresh(stand_in(runs))


def test_the_timer_runs_the_command(runs, monkeypatch):
    monkeypatch.setenv("COSTCALC_REFRESH_HOURS", "24")
    stop = start_auto_refresh(stand_in(runs))
    deadline = time.monotonic() + 60
    while not count(runs) and time.monotonic() < deadline:
        time.sleep(0.02)
    stop.set()
    for thread in threading.enumerate():
        if thread.name == "price-refresh":
            thread.join()
    assert count(runs) == 1


def test_workers_at_once_refresh_once(data_dir, runs):
    with ThreadPoolExecutor(6) as pool:
        ran = list(pool.map(lambda _: refresh_if_due(data_dir, DAY_S, stand_in(runs)), range(12)))
    assert (sum(ran), count(runs)) == (1, 1)


@pytest.mark.parametrize(
    ("hours_ago", "finished", "due"),
    [(23, True, False), (25, True, True), (0.1, False, False), (1, False, True), (-100, True, True)],
)
def test_a_refresh_is_due_after_the_interval_or_soon_after_a_cut(data_dir, runs, hours_ago, finished, due):
    data_dir.mkdir()
    record = {"started": time.time() - hours_ago * 3600, "finished": finished}
    (data_dir / "auto_refresh.json").write_text(json.dumps(record))
    assert refresh_if_due(data_dir, DAY_S, stand_in(runs)) is due


def test_a_failure_is_logged_and_not_repeated_at_once(data_dir, runs, caplog):
    for _ in range(2):
        refresh_if_due(data_dir, DAY_S, stand_in(runs, "sys.exit(3)"))
    assert count(runs) == 1
    assert "status 3" in caplog.text


def test_a_refresh_that_hangs_is_stopped(data_dir, runs, caplog, monkeypatch):
    monkeypatch.setattr(auto_refresh, "_TIME_LIMIT_S", 0.2)
    assert refresh_if_due(data_dir, DAY_S, stand_in(runs, "time.sleep(60)"))
    assert "was stopped" in caplog.text
