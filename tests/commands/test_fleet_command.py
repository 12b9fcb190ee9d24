import json
from pathlib import Path

from click.testing import CliRunner

import costcalc
from costcalc.cli import main
from tests.questions.test_fleet_reservations import bill

EXAMPLE = Path(__file__).parents[2] / "examples" / "usage.csv"


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def test_a_file_standard_input_and_python_give_one_answer():
    answer = costcalc.fleet({"buy": {"gpu": "L40S"}}, EXAMPLE)
    assert json.loads(run("fleet", EXAMPLE, "buy.gpu=L40S", "--json").stdout) == answer
    assert (
        json.loads(run("fleet", "-", "buy.gpu=L40S", "--json", input=EXAMPLE.read_bytes()).stdout) == answer
    )


def test_the_answer_as_text_says_what_was_read():
    log = "JobID|Start|End|AllocTRES\n" + "".join(
        f"{job}|2026-03-02T10:00:00|2026-03-02T11:00:00|gres/gpu=2\n" for job in ("1", "1.batch")
    )
    text = " ".join(run("fleet", "-", "system_price=9000", "hourly_price=2", input=log).stdout.split())
    assert text.startswith("Own 2 GPUs and rent nothing")
    assert "Skipped 1 row: job step, first in row 3." in text
    assert "too short to trust" in text


def test_a_bill_and_a_reservation_as_text():
    text = " ".join(run("fleet", "-", "reserved_hourly_price=3", "budget=0", input=bill()).stdout.split())
    assert text.startswith("You paid $126,720 a month; reserving 24 would cost $59,760.")
    assert "(the price in your bill). Reserved: GPUs at $3.00 a GPU-hour (your quote)" in text
    assert "Own GPUs Reserve Total" in text


def test_progress_shows_on_a_terminal_and_stays_out_of_the_answer():
    result = run("fleet", EXAMPLE, "--json", env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "Reading the log" in result.stderr
    assert json.loads(result.stdout)["usage"]["hours"] == 1008


def test_progress_comes_in_lines_where_there_is_no_terminal(monkeypatch):
    monkeypatch.setattr("costcalc.commands.fleet._WORTH_TELLING_S", 0)
    assert run("fleet", EXAMPLE).stderr.endswith("Reading the log: 100%\n")


def test_a_json_request(tmp_path):
    (tmp_path / "request.json").write_text('{"usage": [1, 3], "rent": {"hourly_price": 1}}')
    assert (
        json.loads(run("fleet", tmp_path / "request.json", "--json").stdout)["rent_all_total"] == 2 * 26_280
    )


def test_a_missing_file_is_named(tmp_path):
    result = run("fleet", tmp_path / "none.csv")
    assert result.exit_code == 2
    assert "none.csv: No such file" in result.stderr


def test_upgrade_as_text():
    result = run("upgrade", "owned_gpu=3090", "sale_price=700", "hours_per_day=12", "--assumptions")
    assert result.exit_code == 0
    assert "-$700" in result.stdout
