"""Refreshing prices on a timer, once among all the workers and replicas that share a data folder."""

import json
import logging
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from pricing.snapshots import data_folder

# A process of its own, so that the feeds' libraries and replies never weigh on a worker.
REFRESH_COMMAND = (sys.executable, "-m", "costcalc", "prices", "refresh")

_CHECK_EVERY_S = 60.0
_TIME_LIMIT_S = 1800.0

log = logging.getLogger(__name__)


def refresh_hours() -> float | None:
    """The hours between refreshes, or None where they are off. Raises `ValueError` for a bad setting."""
    text = os.environ.get("COSTCALC_REFRESH_HOURS", "").strip()
    try:
        hours = float(text or 0)
    except ValueError:
        hours = math.nan
    if not 0 <= hours < math.inf:
        raise ValueError(
            f"COSTCALC_REFRESH_HOURS is {text!r}. Set it to a number of hours, such as 24, or to 0 for never."
        )
    return hours or None


def start_auto_refresh(command: Sequence[str] = REFRESH_COMMAND) -> threading.Event | None:
    """Start the timer, if it is switched on. Call it in each worker, after the fork.

    Setting the event that it returns stops the timer.
    """
    hours = refresh_hours()
    if hours is None:
        return None
    stop = threading.Event()
    arguments = (data_folder(), hours * 3600, command, stop)
    threading.Thread(target=_keep_fresh, args=arguments, name="price-refresh", daemon=True).start()
    return stop


def _keep_fresh(folder: Path, interval_s: float, command: Sequence[str], stop: threading.Event) -> None:
    while not stop.is_set():
        pause_s = min(interval_s, _CHECK_EVERY_S)
        try:
            refresh_if_due(folder, interval_s, command)
        except OSError as error:
            log.error("Prices cannot be refreshed: %s. Check that COSTCALC_DATA_DIR can be written.", error)
            pause_s = min(max(interval_s, _CHECK_EVERY_S), 86_400)
        stop.wait(pause_s)


def refresh_if_due(folder: Path, interval_s: float, command: Sequence[str]) -> bool:
    """Run the command unless another process is running it or has within the interval. Says if it ran."""
    import filelock

    folder.mkdir(parents=True, exist_ok=True)
    record = folder / "auto_refresh.json"
    try:
        with filelock.FileLock(folder / "auto_refresh.lock", timeout=0):
            if not _is_due(record, interval_s):
                return False
            started = time.time()
            record.write_text(json.dumps({"started": started, "finished": False}))
            _run(command)
            record.write_text(json.dumps({"started": started, "finished": True}))
            return True
    except filelock.Timeout:
        return False


def _is_due(record: Path, interval_s: float) -> bool:
    """A run that was cut short is tried again early, but not so early that a crash loop floods feeds."""
    try:
        last = json.loads(record.read_bytes())
        wait_s = interval_s if last["finished"] else min(interval_s, _TIME_LIMIT_S)
        return bool(abs(time.time() - last["started"]) >= wait_s)  # abs: the clock may have been set back
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return True


def _run(command: Sequence[str]) -> None:
    """The command's report goes to the server's own output."""
    try:
        status = subprocess.run(command, stdin=subprocess.DEVNULL, timeout=_TIME_LIMIT_S).returncode
    except subprocess.TimeoutExpired:
        log.warning("The price refresh was stopped after %.0f minutes.", _TIME_LIMIT_S / 60)
        return
    if status:
        log.warning(
            "The price refresh ended with status %d. Feeds that failed keep their last prices.", status
        )
