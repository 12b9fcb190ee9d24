"""Quotes as a file, through the routes, the command and Python."""

import io
import json
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import costcalc
from costcalc.cli import main
from tests.tables import records

EXAMPLE = Path(__file__).parents[2] / "examples" / "quotes.csv"
FILE = """name,gpu_count,system_price,power_w,upkeep_per_year,resale_value,hourly_price,credits
=1+1,1,7008,0,0,0,,
007,1,,,,,1,380
"""
YEAR = {"utilization": "50%", "horizon_months": 12}


def post(client, content, suffix="", **fields):
    content = content if isinstance(content, bytes) else content.encode()
    return client.post(f"/v1/quotes{suffix}", data={"file": (io.BytesIO(content), "quotes"), **fields})


def as_xlsx(text):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append(line.split(","))
    book.active["A2"].data_type = "s"
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (FILE, YEAR),
        (as_xlsx(FILE), YEAR),
        ("Offers of May\n\n" + FILE.replace(",", ";").upper(), YEAR),
        (
            FILE.replace("credits", "rent.credits,utilization").replace("380", "380,0.5"),
            {"horizon_months": 12},
        ),
        (FILE.replace("credits", "credits,hours_per_day").replace("380", "380,1"), YEAR),
    ],
    ids=["csv", "xlsx", "as people save it", "work in the file", "work beside it wins"],
)
def test_a_file_is_ranked_and_its_names_stay_text(client, content, fields):
    answer = post(client, content, **fields).json
    assert [(item["name"], item["total"]) for item in answer["items"]] == [("007", 4000), ("=1+1", 7008)]


def test_the_tables(client):
    rows = records(post(client, FILE, ".csv", **YEAR).data)
    assert [(row["costs.credits"], row["costs.purchase"], row["price_to_win.field"]) for row in rows] == [
        ("-380", "0", ""),
        ("0", "7008", "buy.system_price"),
    ]
    assert not rows[1]["name"].startswith("=")
    cash = records(post(client, FILE, ".csv", **YEAR, table="cash").data)
    assert [row["cash"] for row in cash] == ["0", "4000", "7008", "0"]
    assumed = records(post(client, FILE, ".csv", **YEAR, table="assumptions").data)
    assert {("", "finance.tax_rate"), ("007", "rent.credits_months")} <= {
        (r["name"], r["field"]) for r in assumed
    }


@pytest.mark.parametrize(
    ("content", "errors"),
    [
        (
            "name,gpu,hourly_price\nA,,abc\nB,H100,\n,,2\n",
            ["quotes.0.rent.hourly_price", "quotes.1", "quotes.2.name"],
        ),
        ("hourly_price,credits\n1,2\n", ["file"]),
        ("name,hourly_price\n", ["file"]),
        ("name,hourly_price,pue\nA,1,1.2\nB,2,1.3\n", ["site.pue"]),
        ("name,hourly_price,currency\nA,€2,GBP\n", ["quotes.0.rent.hourly_price"]),
        (
            "name,currency,system_price,hourly_price\nA,EUR,250.000,\nB,,,2.50\n",
            ["quotes.0.buy.system_price"],
        ),
    ],
)
def test_a_bad_file_is_refused(client, content, errors):
    response = post(client, content, **YEAR)
    assert (response.status_code, [each["field"] for each in response.json["errors"]]) == (422, errors)


def test_a_count_of_gpus_is_the_quotes_own(client):
    assert post(client, "name,GPUs,hourly_price\nA,8,20\n", **YEAR).json["items"][0]["gpu_count"] == 8


def test_the_route_the_command_and_python_agree(client, tmp_path):
    answer = costcalc.quotes({"workload": {"utilization": 0.6}}, EXAMPLE)
    assert post(client, EXAMPLE.read_bytes(), utilization=0.6).json == answer
    workbook = tmp_path / "meeting.xlsx"
    run = CliRunner().invoke(
        main, ["quotes", str(EXAMPLE), "utilization=0.6", "--json", "--xlsx", str(workbook)]
    )
    assert json.loads(run.stdout) == answer
    assert workbook.read_bytes() == post(client, EXAMPLE.read_bytes(), ".xlsx", utilization=0.6).data
    shown = CliRunner().invoke(main, ["quotes", str(EXAMPLE), "utilization=0.6", "--assumptions"])
    assert (shown.exit_code, answer["best"] in shown.stdout) == (0, True)


def test_json_is_taken_with_fields_laid_over_it(client):
    request = {"quotes": [{"name": "A", "rent": {"hourly_price": 2}}]}
    assert client.post("/v1/quotes?utilization=1&field=items.0.total", json=request).text == "52560"
