"""Files as people save them give the same figures, and the user's cells come back as they were."""

import datetime

import pytest

from costcalc.api.compare import FIRST_COLUMNS, HEADLINE
from tests.tables import csv_lines, first_sheet, records, workbook

CLEAN = "team,utilization,system_price\nZürich €,0.15,2200\n"
SAVINGS = 6023.01


@pytest.mark.parametrize(
    ("content", "separator", "savings"),
    [
        (CLEAN, ",", "6023.01"),
        (CLEAN.encode("utf-8-sig"), ",", "6023.01"),
        (CLEAN.encode("cp1252"), ",", "6023.01"),
        (CLEAN.replace(",", "\t").encode("utf-16"), "\t", "6023.01"),
        (CLEAN.encode("utf-16-be"), ",", "6023.01"),
        (CLEAN.replace("\n", "\r\n"), ",", "6023.01"),
        (CLEAN.replace("\n", "\r"), ",", "6023.01"),
        (CLEAN.replace(",", "|"), "|", "6023.01"),
        (CLEAN.replace(",", ", "), ",", "6023.01"),
        (CLEAN.replace(",", ";"), ";", "6023.01"),
        ("sep=;\n" + CLEAN.replace(",", ";"), ";", "6023.01"),
        ("GPU requests, 2027\nBudget,5000\n\n" + CLEAN.replace("\n", "\n,,\n\n"), ",", "6023.01"),
        ("team;utilization;system_price\nZürich €;0,15;2.200,00\n", ";", "6023,01"),
        ("team;utilization;system_price\nZürich €;15%;2 200\n", ";", "6023,01"),
        ('team,utilization,system_price\nZürich €,"0,15",2.200\n', ",", "6023,01"),
        ('team, Utilization ,System Price\nZürich €,15%,"$2,200.00"\n', ",", "6023.01"),
        ("team,WORKLOAD.UTILIZATION,Buy system price\nZürich €, .15 ,$2.2k\n", ",", "6023.01"),
        ("team,Utilization (%),System price (k$)\nZürich €,15,2.2\n", ",", "6023.01"),
        ("team,Hours (per day),system_price_usd\nZürich €,3.6,2200\n", ",", "6023.01"),
    ],
)
def test_text_gives_the_same_figures_in_the_form_that_came_in(answered, content, separator, savings):
    (row,) = answered(content, separator=separator)
    assert (row["team"], row["verdict"], row["savings"], row["error"]) == ("Zürich €", "buy", savings, "")


@pytest.mark.parametrize(
    "sheet",
    [
        [["utilization", "system_price"], [0.15, 2200]],
        [["utilization", "system_price"], [(0.15, "0%"), (2200, '"$"#,##0.00')]],
        [["Utilization (%)", "system_price"], [(0.15, "0.0%"), "$2,200.00"]],
        [["Utilization (%)", "system_price"], [15, 2200]],
        [["utilization", "system_price"], [(15, '0"%"'), 2200]],
        [["utilization", "system_price"], [("=3.6/24", 0.15), ("=2*1100", 2200)]],
        [["GPU plan"], [], [None, "utilization", "system_price"], [], [None, "0,15", "2.200"]],
    ],
)
def test_a_workbook_gives_the_same_figures_as_a_workbook(answered, sheet):
    (row,) = answered(workbook(Cover=[["Read me first"]], Requests=sheet))
    assert (row["savings"], row["error"]) == (SAVINGS, None)


def test_the_users_columns_come_first_then_those_of_compare_then_error(send):
    header, row = csv_lines(send('notes,,utilization,notes\n" a, ""b""\nc ",x,15%,00123\n').data)
    assert header == [
        "notes",
        "",
        "utilization",
        "notes",
        *FIRST_COLUMNS,
        "error",
        *HEADLINE.names[len(FIRST_COLUMNS) :],
    ]
    assert header[4:9] == ["verdict", "savings", "buy.total", "rent.total", "break_even.days"]
    assert row[:4] == [' a, "b"\nc ', "x", "15%", "00123"]


def test_a_workbooks_cells_keep_their_kind_and_format(send):
    cells = [(0.15, "0.0%"), datetime.datetime(2027, 3, 1), (123, "00000"), True, 4090, "007"]
    content = workbook(A=[["utilization", "date", "ticket", "urgent", "buy.gpu", "id"], cells])
    back = first_sheet(send(content).data)[2]
    assert [cell.value for cell in back[:6]] == [0.15, cells[1], "00123", True, 4090, "007"]
    assert back[0].number_format == "0.0%"
    assert csv_lines(send(content, ".csv").data)[1][:6] == [
        "0.15",
        "2027-03-01",
        "00123",
        "true",
        "4090",
        "007",
    ]


def test_text_becomes_a_workbooks_number_only_where_it_shows_as_written(answered):
    content = "utilization;system_price;a;b;c;d;e\n0,15;2.200,00;123;1,10;1.2;4000123412341234;0049\n"
    (row,) = answered(content, ".xlsx")
    assert list(row.values())[:7] == [0.15, "2.200,00", 123, "1,10", "1.2", "4000123412341234", "0049"]


def test_a_workbook_as_text_follows_the_decimal_option(answered):
    content = workbook(A=[["utilization", "system_price"], [0.15, 2200]])
    (row,) = answered(content, ".csv", ";", decimal="comma")
    assert (row["utilization"], row["savings"]) == ("0,15", "6023,01")


def test_a_number_with_two_readings_is_the_rows_error_until_something_decides(answered):
    content = 'utilization,system_price\n15%,"2,200"\n'
    assert "could be 2200 or 2.2" in answered(content)[0]["error"]
    assert answered(content, decimal="point")[0]["savings"] == "6023.01"
    assert answered(content + "0.5,100\n")[0]["savings"] == "6023.01"


def test_a_fraction_under_a_percent_header_is_not_guessed(answered):
    content = "Utilization (%),system_price\n0.15,2200\n"
    assert "could be 15% or 0.15%" in answered(content)[0]["error"]
    assert answered(content + "40,2200\n")[0]["rent.total"] == "84.36"  # 0.0015 x 26,280 h x 2.14


def test_a_headers_unit_is_converted_and_a_cells_own_unit_wins(send):
    content = "utilization,Power (kW),Horizon (years)\n0.5,1.125,2\n0.5,450 W,18 months\n"
    rows = records(send(content, system_price=1, hourly_price=1).data)
    assert [(row["buy.power_w"], row["horizon_months"]) for row in rows] == [("1125", "24"), ("450", "18")]


@pytest.mark.parametrize(
    "content",
    [
        "utilization,System price (€)\n0.15,2200\n",
        workbook(A=[["utilization", "system_price"], [0.15, (2200, "#,##0.00 [$€-407]")]]),
    ],
)
def test_euros_are_not_taken_for_dollars(answered, content):
    assert "Set currency=EUR" in answered(content, ".csv")[0]["error"]
    assert answered(content, ".csv", currency="EUR")[0]["savings"] == "6023.01"


def test_a_formula_that_was_never_calculated_is_not_zero(answered):
    (row,) = answered(workbook(A=[["utilization", "system_price"], [0.15, ("=2*1100", 0)]]))
    assert "formula with no stored value" in row["error"]


def test_a_short_row_is_filled_and_a_long_one_is_refused_whole(answered):
    short, long = answered("utilization,system_price,notes\n0.15,2200\n0.15,2,200,dear\n")
    assert (short["notes"], short["savings"]) == ("", "6023.01")
    assert (long["notes"], long["verdict"]) == ("200,dear", "")
    assert "Row 3 has 4 cells, but the header has 3" in long["error"]


def test_a_row_of_totals_is_not_taken_for_a_question(answered):
    *_, total = answered("team,utilization,system_price\na,0.15,2200\nb,0.15,2200\nTotal,0.3,4400\n")
    assert (total["team"], total["verdict"]) == ("Total", "")
    assert "looks like a sum" in total["error"]


def test_a_cell_far_down_in_an_unnamed_column_comes_back(send):
    content = workbook(A=[["utilization"], *[["?"]] * 120, ["?", None, "late"]])
    header, *_, last = csv_lines(send(content, ".csv").data)
    assert (header[:4], last[:3]) == (["utilization", "", "", "verdict"], ["?", "", "late"])


def test_a_sheet_that_was_not_read_is_named_and_can_be_chosen(answered, send):
    header = ["utilization", "system_price"]
    content = workbook(Spring=[header, [0.15, 2200]], Autumn=[header, [0.15, 2300]])
    assert "For 'Autumn', add sheet=NAME" in answered(content)[0]["warnings"]
    assert answered(content, sheet="autumn")[0]["savings"] == 5923.01
    assert "'Spring', 'Autumn'" in send(content, sheet="Winter").json["detail"]
    assert send(CLEAN, sheet="Spring").json["errors"][0]["field"] == "sheet"


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "\t=1", "<r><t>x</t></r>"])
def test_text_is_never_a_formula_or_markup(send, text):
    content = workbook(A=[["utilization", text, "buy.gpu"], [0.5, text, text]])
    sheet = first_sheet(send(content).data)
    assert [(sheet[at].value, sheet[at].data_type) for at in ("B1", "B2", "C2")] == [(text, "s")] * 3
    header, row = csv_lines(send(content, ".csv").data)
    assert {header[1], row[1], row[2]} == {text if text.startswith("<") else f"'{text}"}
