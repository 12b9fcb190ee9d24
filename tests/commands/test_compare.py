import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import costcalc
from costcalc.cli import main
from tests.questions.test_published import CASES


def run(*arguments, **options):
    return CliRunner().invoke(main, ["compare", *arguments], **options)


def test_a_file_with_fields_laid_over_it(tmp_path):
    (tmp_path / "request.json").write_text(json.dumps(CASES[0]["request"]))
    result = run(str(tmp_path / "request.json"), "hourly_price=0,90", "horizon_months=12", "--json")
    assert json.loads(result.stdout) == costcalc.compare(CASES[1]["request"])


def test_the_table_shows_both_totals_and_on_request_the_sources():
    result = run(
        "-", "--assumptions", "include=timeline,sensitivity,risk", input=json.dumps(CASES[0]["request"])
    )
    for text in ("pays for itself in 293 days", "$2,413", "$8,436", "workload.task", "Flips at", "rising"):
        assert text in result.stdout


@pytest.mark.parametrize("fields", [["budget=1", "min_vram_gb=80"], ["rent.gpu=GTX 1650"], []])
def test_a_search_is_shown_with_either_side_missing(fields):
    result = run("utilization=50%", *fields)
    assert (result.exit_code, "Total" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("utilization=15", "workload.utilization: 15 is more than 1"),
        ("missing.json", "missing.json: No such file"),
    ],
)
def test_bad_input_ends_with_status_2_and_no_traceback(argument, message):
    result = run(argument)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(message)


def test_help_loads_nothing_heavy():
    probe = "import sys, costcalc.cli; print(sys.modules.keys() & {'numpy', 'flask', 'pandas', 'requests'})"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "arguments",
    ["compare utilization=50%", "quotes examples/quotes.csv utilization=60%", "fleet examples/usage.csv"],
)
def test_a_terminal_that_lacks_a_character_still_gets_the_answer(arguments):
    result = CliRunner(charset="ascii").invoke(main, arguments)
    assert (result.exit_code, "\\xd7" in result.stdout) == (0, True)


def test_a_warning_that_adds_nothing_to_the_summary_is_not_printed():
    fields = ("model=llama3.1:8b", "task=llm_generation", "hours_per_day=24", "location=JP")
    printed = " ".join(run(*fields).stdout.split())
    for once in ("less to buy", "idle power is counted"):
        assert printed.count(once) == 1
    assert run(*fields, "--json").stdout.count("less to buy") == 2


def test_the_few_cards_that_a_rule_leaves_out_are_named():
    result = CliRunner().invoke(main, ["rankings", "task=llm_generation", "min_vram_gb=24", "budget=3000"])
    assert "left out (rx-7900-xtx). Priced over 90 days ago" in result.stdout
