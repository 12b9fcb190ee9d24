"""The workbook as a file: what a previewer, a script or an auditor finds in it."""

import datetime
import io
import json
import math
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from costcalc.cli import main
from costcalc.formats.workbook.formulas import compiled
from costcalc.formats.workbook.tracing import Formula, spelt
from costcalc.model.units import greater, lesser, where
from tests.spreadsheets.cases import (
    DESKTOP,
    FINANCING,
    INPUTS,
    NOTHING_TO_BUY,
    QUESTIONS,
    RESULTS,
    SERVER,
    ask,
    named_cell,
    stored,
    workbook,
)

SHEETS = ["Summary", "Inputs", "Cash flows", "Alternatives", "Workings", "Payback", "Schedules"]
PORTABLE = (
    "ABS AND COUNT COUNTIF FIXED IF INDEX INT ISBLANK ISNUMBER MAX MIN MOD N NPV OR PROPER ROUNDUP SQRT SUM "
    "SUMPRODUCT"
)


@pytest.fixture(scope="module")
def made():
    return {}


@pytest.fixture
def desktop(client, made):
    """The file, its stored values and its formulas, read once."""
    if not made:
        content = workbook(client, DESKTOP)
        made.update(
            content=content, values=stored(content), formulas=openpyxl.load_workbook(io.BytesIO(content))
        )
    return made


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]


def rows_by(sheet, column):
    return {row[column]: row for row in sheet.iter_rows(values_only=True)}


def test_a_previewer_sees_the_published_figures(desktop):
    published = {"buy_total": 2412.87, "rent_total": 8435.88, "savings": 6023.01, "break_even_days": 292.96}
    found = {name: named_cell(desktop["values"], name).value for name in published}
    assert found == pytest.approx(published, abs=0.005)
    assert desktop["values"].sheetnames == SHEETS


def test_inputs_are_guarded_values_and_results_are_formulas(desktop):
    book = desktop["formulas"]
    guarded = {str(rule.sqref) for rule in book["Inputs"].data_validations.dataValidation}
    assert guarded == {named_cell(book, name).coordinate for name in (*INPUTS, *FINANCING)}
    assert all(named_cell(book, name).data_type != "f" for name in INPUTS)
    assert all(named_cell(book, name).data_type == "f" for name in RESULTS)


def test_every_formula_has_a_value_and_keeps_to_what_every_spreadsheet_has(desktop):
    formulas = [cell for cell in cells(desktop["formulas"]) if cell.data_type == "f"]
    for cell in formulas:
        kept = desktop["values"][cell.parent.title][cell.coordinate]
        assert kept.value is not None, cell
        assert kept.data_type != "e", cell
    texts = " ".join(cell.value for cell in formulas)
    assert set(re.findall(r"([\w.]+)\(", texts)) == set(PORTABLE.split())
    assert max(map(len, re.findall(r'"([^"]*)"', texts))) <= 255  # Excel's limit


def test_no_name_is_defined_twice_or_reads_as_a_cell(desktop):
    listing = zipfile.ZipFile(io.BytesIO(desktop["content"])).read("xl/workbook.xml").decode()
    names = re.findall(r'<definedName name="(?!_xlnm)([^"]+)"', listing)
    assert len(names) == len(set(names))
    assert all(re.fullmatch(r"[a-z_]{3,}", name) for name in names)


def test_the_chart_is_native_and_there_is_no_macro_or_link(desktop):
    file = zipfile.ZipFile(io.BytesIO(desktop["content"]))
    assert not [part for part in file.namelist() if re.search("vba|external|media", part, re.IGNORECASE)]
    chart = file.read("xl/charts/chart1.xml").decode()
    assert "<c:scatterChart>" in chart
    assert "<c:v>2200" in chart  # a previewer draws from these


def test_each_assumption_stands_with_its_source_and_date(client):
    question = QUESTIONS["taxed, in euros, on order"]
    sheet = stored(workbook(client, question))["Inputs"]
    rows = rows_by(sheet, 0) | rows_by(sheet, 9)
    assumptions = ask(client, question)["assumptions"]
    assert "exchange_rate" in [each["field"] for each in assumptions]
    for each in assumptions:
        row = rows[each["field"]]
        assert (row[5], row[6]) == (each["origin"], each["source"] or "The default")
        assert row[7] == (each["date"] and datetime.datetime.fromisoformat(each["date"]))
        if not isinstance(each["value"], bool | list | str):
            assert row[1] == pytest.approx(each["value"])
    assert rows["site.electricity_price"][2] == "EUR a kWh"
    assert rows["finance.tax_rate"][5:7] == ("request", "Given in the request")


def test_alternatives_and_risk_are_the_answers(client):
    question = SERVER | {"include": ["sensitivity", "risk"]}
    book, answer = stored(workbook(client, question)), ask(client, question)
    setups = [each for side in ("buy", "rent") for each in (answer[side], *answer["alternatives"][side])]
    listed = [(row[0], row[9]) for row in book["Alternatives"].values if isinstance(row[9], int | float)]
    assert listed == [(each["gpu_name"], each["total"]) for each in setups]
    rows = rows_by(book["Risk"], 0)
    for each in answer["sensitivity"]:
        assert rows[each["field"]][4:6] == (each["savings_low"], each["savings_high"])
    assert rows[answer["risk"]["buy_probability"]][1] == answer["risk"]["savings_p10"]


@pytest.mark.parametrize("question", [NOTHING_TO_BUY, DESKTOP | {"buy.budget": 2000}])
def test_a_missing_side_is_unknown_and_not_zero(client, question):
    book = stored(workbook(client, question))
    found = [named_cell(book, name).value for name in ("purchase_price", "buy_total", "savings", "verdict")]
    assert found == [None, "n/a", "n/a", "rent"]


def test_what_the_api_answered_is_valid_and_a_huge_figure_fits_its_column(client):
    question = {"workload.utilization": 0.5, "buy.gpu": "RTX 4090", "buy.gpu_count": 2, "buy.gpu_price": 1e12}
    book = stored(workbook(client, question))
    assert named_cell(book, "purchase_price").value > 2e12  # more than buy.system_price may be
    assert named_cell(book, "verdict").value == "rent"
    assert book["Summary"].column_dimensions["C"].width > len("-$2,000,000,000,000.00")


@pytest.mark.parametrize("text", ['=HYPERLINK("x")', "<r>&</r>", "{=1+1} Zürich"])
def test_a_users_text_stays_text(client, text):
    quoted = text.replace('"', '""')
    offers = f'provider,instance,gpu,gpu_count,hourly_price\n"@Campus","{quoted}",H100 SXM,8,1.00\n'
    imported = CliRunner().invoke(main, ["prices", "import", "-"], input=offers)
    assert imported.exit_code == 0, imported.output
    book = openpyxl.load_workbook(io.BytesIO(workbook(client, SERVER)))
    holding = [cell for cell in cells(book) if text in str(cell.value) or "@Campus" in str(cell.value)]
    assert text in [cell.value.strip() for cell in holding]
    assert {cell.data_type for cell in holding} == {"s"}


def test_the_same_question_gives_the_same_file(client, desktop):
    response = client.get("/v1/compare.xlsx", query_string=DESKTOP)
    assert response.data == desktop["content"]
    assert response.headers["Content-Disposition"] == 'attachment; filename="compare.xlsx"'
    assert response.mimetype == "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def test_the_command_writes_the_same_file_and_still_answers(desktop, tmp_path):
    fields = [f"{name}={value}" for name, value in DESKTOP.items()]
    result = CliRunner().invoke(main, ["compare", *fields, "--json", "--xlsx", str(tmp_path / "a.xlsx")])
    assert json.loads(result.stdout)["savings"] == 6023.01
    assert (tmp_path / "a.xlsx").read_bytes() == desktop["content"]


@pytest.mark.parametrize(
    ("name", "field", "message"),
    [
        ("request.json", "utilization=0.5", "ending in .xlsx"),
        ("missing/a.xlsx", "utilization=0.5", "give another path"),
        ("a.xlsx", "utilization=50", "write 0.5"),
    ],
)
def test_a_refused_command_writes_nothing(tmp_path, name, field, message):
    result = CliRunner().invoke(main, ["compare", field, "--xlsx", str(tmp_path / name)])
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / name).exists()


def test_the_manual_lists_every_name_and_sheet():
    page = (Path(__file__).parents[2] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    assert [name for name in (*INPUTS, *FINANCING, *RESULTS) if f"`{name}`" not in page] == []
    assert [sheet for sheet in SHEETS if f"| {sheet} |" not in page] == []


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ('=1+2&"=^"&2*3', "3=^6"),
        ('=IF(1&""<>"1",1/0,2^3)', 8),
        ("=FIXED(1234.5,0)&FIXED(2.675,2)", "1,2352.68"),
        ("=INT(-1/12)+MOD(-1,12)", 10),
    ],
)
def test_stored_values_are_worked_out_by_a_spreadsheets_rules(formula, value):
    assert compiled(formula)(None) == value


@pytest.mark.parametrize(
    ("arithmetic", "formula"),
    [
        (lambda a, b: (a + 0) * 1 * (b / 12) + (a - b), "=a*b/12+a-b"),
        (lambda a, b: (a - (b + 1)) / (a * b), "=(a-(b+1))/(a*b)"),
        (lambda a, b: -(a**b) + (-a) ** (-b), "=-(a^b)+(-a)^(-b)"),
        (lambda a, b: (a**b) ** 2 * 1.0**b, "=(a^b)^2"),
        (lambda a, b: lesser(math.inf, a) * -greater(b, 1), "=-a*MAX(b,1)"),
        (lambda a, b: ((a > 0) & (b <= 3) & (a != b)) * (a // 2), "=IF(AND(a>0,b<=3,a<>b),INT(a/2),0)"),
        (lambda a, b: where((a == 1) | (b < 0), 1e-9, a % b), "=IF(OR(a=1,b<0),1E-09,MOD(a,b))"),
    ],
)
def test_the_models_arithmetic_is_spelt_as_a_person_would(arithmetic, formula):
    assert spelt(arithmetic(Formula("a"), Formula("b")), {}) == formula
    assert compiled(formula)(lambda name, _: {"a": 5, "b": 2}[name]) == pytest.approx(arithmetic(5, 2))


def test_a_charge_written_with_if_is_refused_and_not_frozen():
    with pytest.raises(TypeError, match="use `where`"):
        max(Formula("a"), 1)
