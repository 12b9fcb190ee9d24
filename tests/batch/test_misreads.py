"""Files that could be answered for another question than the one they ask."""

import io

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

import costcalc
from costcalc.commands.batch import batch
from costcalc.formats.batch.everyday import fields_like

OWN = "team, notes, Year, budget owner, cost centre, project, ticket, price source, Done %, status, total"


@pytest.mark.parametrize(
    ("header", "to_write"),
    [
        ("Country", "site.location"),
        ("Years", "finance.horizon_months (years)"),
        ("Project duration", "finance.horizon_months"),
        ("Quantity", "workload.gpu_count"),
        ("Qty.", "workload.gpu_count"),
        ("Cloud price", "rent.hourly_price"),
        ("EnergyPrice", "site.electricity_price"),
        ("Price", "buy.system_price or buy.gpu_price"),
    ],
)
def test_an_everyday_heading_warns_in_each_row_until_it_is_kept(answered, header, to_write):
    content = f"utilization,system_price,{header}\n0.15,2200,5\n0.15,2200,4\n"
    for row in answered(content):
        assert f"(column_unused). To use it, head it {to_write}." in row["warnings"]
        assert row["savings"] == "6023.01"
    assert "column_unused" not in answered(content, keep=header)[0]["warnings"]


def test_the_users_own_headings_draw_no_warning():
    assert [header for header in OWN.split(", ") if fields_like(header)] == []


def test_the_command_names_the_header_to_write_and_that_header_works(tmp_path, answered):
    content = "utilization,buy.system_price,rent.hourly_price,Years\n25%,6000,1.00,5\n25%,6000,1.00,5\n"
    (tmp_path / "a.csv").write_text(content)
    told = CliRunner().invoke(batch, [str(tmp_path / "a.csv")]).stderr
    assert told.count("head it finance.horizon_months (years).") == 1
    row = answered(content.replace("Years", "finance.horizon_months (years)"))[0]
    assert (row["horizon_months"], float(row["rent.total"])) == ("60", 0.25 * 8760 * 5)


def test_a_row_that_fails_names_its_unused_column(answered):
    assert "head it workload.utilization" in answered("system_price,Usage\n2200,15%\n")[0]["error"]


def test_a_merged_cell_holds_for_all_its_rows(answered):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Requests"],
        ["team", "utilization", "system_price", "hourly_price", "horizon_months"],
        ["Vision", 0.5, 2200, 1, 60],
        [None, 0.25, 2200],
        [None, 0.1, 2200],
        ["Speech", 0.1, 2200, 1],
    ):
        book.active.append(row)
    for cells in ("A1:E1", "A3:A5", "D3:D5", "E3:E5", "A6:A7"):
        book.active.merge_cells(cells)
    book.save(file)
    assert [(row["team"], float(row["rent.total"])) for row in answered(file.getvalue(), ".csv")] == [
        ("Vision", 21_900),  # 0.5 x 8,760 h x 5 years
        ("Vision", 10_950),
        ("Vision", 4380),
        ("Speech", 2628),  # 3 years
    ]


@pytest.mark.parametrize(
    ("content", "number"),
    [
        ("utilization,system_price,notes\n15%,$2,200", "$2,200"),
        ("utilization,system_price,notes\n15%,265,500.00", "265,500.00"),
        ("utilization,system_price,power_w\n15%,2,200", "2,200"),
        ("utilization,budget,room\n15%,$250,000", "$250,000"),
        ("utilization,system_price,team\n15%,$265,500\n15%,900,Vision", "$265,500"),
        ("utilization,system_price,power_w,team\n15%,265,500,450,\n15%,900,450,", "265,500"),
        ("hours_total,notes\n1,500", "1,500"),
    ],
)
def test_an_unquoted_thousands_comma_is_the_rows_error(answered, content, number):
    assert f"'{number}' in row 2 may be one number" in answered(content)[0]["error"]


@pytest.mark.parametrize(
    ("content", "price"),
    [
        ("utilization,system_price,power_w\n15%,$900,450", 900),
        ("utilization,system_price,power_w\n15%,900,450,\n15%,800,450,", 900),
        ("utilization,system_price,room\n15%,900,101", 900),
        ("utilization,system_price,notes\n15%,900.00,101", 900),
        ('utilization,system_price\n15%,"1,500"', 1500),
        ('utilization,system_price\n"0,15","1,500"', 1500),
        ('utilization,system_price\n"0,15","812,375"', 812.375),
        ('utilization,system_price,currency\n"0,15",250.000,EUR', 250_000),
        ("utilization,system_price,currency\n0.15,812.375,EUR", 812.375),
        ("utilization,system_price,currency\n0.150,900.000,EUR", 900),
    ],
)
def test_a_purchase_price_is_read_as_meant(answered, content, price):
    purchase = answered(content)[0]["buy.costs.purchase"]
    assert float(purchase.replace(",", ".")) == pytest.approx(price, abs=0.01)


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("utilization,system_price,currency\n0.15,250.000,EUR", {}),
        ("utilization,system_price\n0.15,250.000", {"currency": "EUR"}),
        ("utilization,system_price (€)\n0.15,250.000", {"currency": "EUR"}),
        ("utilization,currency\n0.15,EUR", {"system_price": "250.000"}),
    ],
)
def test_thousands_of_euros_with_a_point_are_not_guessed(answered, content, fields):
    assert "could be 250000 or 250" in answered(content, **fields)[0]["error"]


def test_a_float_beside_a_frame_is_never_in_doubt(desktop):
    defaults = desktop | {"system_price": 812.375, "currency": "EUR"}
    results = costcalc.batch(pd.DataFrame({"utilization": [0.15]}), defaults)
    assert results["buy.costs.purchase"][0] == pytest.approx(812.375, abs=0.01)


@pytest.mark.parametrize(("fields", "warns"), [({}, True), ({"currency": "EUR"}, False)])
def test_a_currency_that_only_the_title_names_draws_a_warning(client, fields, warns):
    content = b"All prices in EUR\nutilization,system_price\n0.5,2000\n"
    assert ("add currency=EUR" in client.post("/v1/batch", data=content, query_string=fields).text) == warns
