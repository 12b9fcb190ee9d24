"""Ways in which other tools' files and exports have gone wrong."""

import codecs
import io

import openpyxl
import pytest

from costcalc.formats.cells import value_at
from costcalc.schemas.form import nested
from tests.tables import csv_lines, first_sheet, records

FIGURES = ("savings", "buy.total", "rent.total", "break_even.days")


@pytest.mark.parametrize(
    "question",
    [
        {
            "workload.utilization": 0.15,
            "buy.gpu": "RTX 3090",
            "buy.system_price": 2200,
            "rent.hourly_price": 2.14,
        },
        {"workload.hours_per_week": 90, "workload.min_vram_gb": 80, "site.location": "DE", "currency": "EUR"},
    ],
)
def test_json_csv_batch_and_workbook_give_the_same_figures(client, send, question):
    answer = client.post("/v1/compare", json=nested(question)).json
    (as_csv,) = records(client.get("/v1/compare.csv", query_string=question).data)
    content = f"{','.join(question)}\n{','.join(map(str, question.values()))}\n"
    (in_text,), (in_sheet,) = records(send(content).data), records(send(content, ".xlsx").data)
    for name in FIGURES:
        figures = [row[name] for row in (as_csv, in_text, in_sheet)]
        assert [float(each) if each else None for each in figures] == [value_at(answer, name)] * 3
    assert in_text.pop("error") == ""
    assert list(in_text.values())[len(question) :] == list(as_csv.values())
    exported = client.get("/v1/compare.xlsx", query_string=question).data
    book = openpyxl.load_workbook(io.BytesIO(exported), data_only=True)
    for name in FIGURES[:3]:
        ((sheet, place),) = book.defined_names[name.replace(".", "_")].destinations
        assert book[sheet][place].value == pytest.approx(value_at(answer, name), abs=0.011)


def test_another_currency_is_converted_not_relabelled(client, send):
    answer = client.get("/v1/compare?utilization=0.5&rent.gpu=H100&currency=EUR").json
    (rate,) = [each for each in answer["assumptions"] if each["field"] == "exchange_rate"]
    assert rate["date"]
    assert rate["value"] != 1
    dollars, euros = records(send("utilization,rent.gpu,currency\n0.5,H100,USD\n0.5,H100,EUR\n").data)
    assert float(euros["rent.total"]) == pytest.approx(float(dollars["rent.total"]) * rate["value"], abs=0.02)


def test_excel_can_read_accents_and_the_euro_sign(client, send):
    batch = send("utilization,office\n0.5,Zürich €\n".encode("cp1252")).data
    single = client.get("/v1/compare.csv?utilization=0.5&currency=EUR").data
    assert batch[:3] == single[:3] == codecs.BOM_UTF8
    assert "Zürich €".encode() in batch
    assert "€".encode() in single


def test_semicolons_with_decimal_commas(answered):
    (row,) = answered("utilization;system_price\n0,15;2.200,00\n", separator=";")
    assert (row["buy.costs.purchase"], row["rent.total"]) == ("2200", "8435,88")


def test_a_note_stays_text_and_a_cost_a_number(send):
    content = 'utilization,note,cost\n0.001,"=HYPERLINK(""x"")",-12.5\n'
    row = csv_lines(send(content).data)[1]
    assert row[1:4] == ['\'=HYPERLINK("x")', "-12.5", "rent"]
    assert float(row[4]) < 0
    _, note, cost, _, savings = first_sheet(send(content, ".xlsx").data)[2][:5]
    assert (note.value, note.data_type) == ('=HYPERLINK("x")', "s")
    assert (cost.value, savings.data_type) == (-12.5, "n")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_ticket_number_keeps_its_zeros(send, suffix):
    assert records(send("ticket,utilization\n00123,0.5\n", suffix).data)[0]["ticket"] == "00123"
