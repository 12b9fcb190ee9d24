import pytest

from costcalc.api.batch import RESULTS, ROW
from costcalc.formats.batch.headers import Headers
from tests.tables import csv_lines, records

ORDINARY = """
team, notes, note, name, id, date, owner, project, cost centre, cost center, ticket, comment,
description, department, status, priority, user, email, customer, category, vendor, site, workload,
scenario, case, label, row, allocation, section, mode, budget owner, budget code, task name, model owner,
lead, team lead, batch, no., #, 2027, decision, prediction, appreciation, requester, approved by,
PO number, quarter, year, group, type, title, purpose, due, start, end, cost, total, expected,
Notes (optional), Done %, Kostenstelle, 部门, country code, summary, buy.total
"""


@pytest.fixture(scope="module")
def headers():
    return Headers(ROW)


def test_ordinary_headers_pass_without_a_word(send):
    names = [name.strip() for name in ORDINARY.split(",")]
    response = send(f"utilization,{','.join(names)}\n0.5\n")
    assert response.status_code == 200, response.text
    assert csv_lines(response.data)[0][1 : len(names) + 1] == names


def test_every_field_is_known_by_its_dotted_name_and_as_words(headers):
    """As words, a later release's field could be the user's own column."""
    first = [name for name, field in ROW.fields.items() if field.release == 1]
    words = [name.replace(".", " ").replace("_", " ").title() for name in first]
    for spelt, names in ((ROW.fields, ROW.fields), (words, first)):
        columns = headers.columns(dict(enumerate(spelt)), (), 1).fields
        assert [column.field for column in columns] == list(names)


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("utilisation", "workload.utilization"),
        ("Utilisation (%)", "workload.utilization"),
        ("utilizaton", "workload.utilization"),
        ("GPU utilization", "workload.utilization"),
        ("site.utilization", "workload.utilization"),
        ("Utilization (peak)", "workload.utilization"),
        ("gpu_cuont", "workload.gpu_count"),
        ("GPUs", "workload.gpu_count"),
        ("min_vram", "workload.min_vram_gb"),
        ("VRAM (GB)", "workload.min_vram_gb"),
        ("total hours", "workload.hours_total"),
        ("modle", "workload.model"),
        ("buy.gpu_prize", "buy.gpu_price"),
        ("buy.gup", "buy.gpu"),
        ("buy.cost_of_system", "buy."),
        ("budgte", "buy.budget"),
        ("hourly_prise", "rent.hourly_price"),
        ("provider", "rent.providers"),
        ("plan", "rent.plans"),
        ("electricty_price", "site.electricity_price"),
        ("Electricity price (ct/kWh)", "site.electricity_price"),
        ("horizon", "finance.horizon_months"),
        ("curency", "currency"),
        ("gpu", "buy.gpu or rent.gpu"),
        ("surcharge", "buy.surcharge or rent.surcharge"),
        ("ranges.utilization_low", "workload.utilization"),
    ],
)
def test_a_header_that_is_nearly_a_field_or_several_is_refused(send, header, meant):
    response = send(f"hours_per_day,{header}\n8,1\n")
    (error,) = response.json["errors"]
    assert (response.status_code, error["field"]) == (422, header)
    assert meant in error["message"]


def test_a_lone_misspelt_header_gets_its_hint(send):
    assert "Did you mean workload.utilization?" in send("team,utilisation\na,0.5\n").json["detail"]


def test_keep_marks_columns_as_the_users_own(answered, send):
    content = "utilization,system_price,Region,Task\n0.15,2200,Sales North,Order it\n"
    (row,) = answered(content, keep="region,Task")
    assert (row["Region"], row["Task"], row["savings"]) == ("Sales North", "Order it", "6023.01")
    assert "No column is headed 'Area'" in send(content, keep="Area").json["detail"]


def test_two_columns_for_one_field_must_agree(answered):
    same, differing = answered("utilization,workload.utilization,system_price\n0.15,,2200\n0.15,0.2,2200\n")
    assert same["savings"] == "6023.01"
    assert "given twice" in differing["error"]


def test_a_result_column_gives_way_to_a_users_column_of_its_name(send):
    content = "utilization,buy.gpu,Summary,rent.gpu\n0.5,4090,Mine,\n"
    header = csv_lines(send(content).data)[0]
    assert len({name.lower() for name in header}) == len(header) == 4 + len(RESULTS.names)
    (row,) = records(send(content).data)
    assert (row["buy.gpu"], row["result.buy.gpu"], row["Summary"]) == ("4090", "rtx-4090", "Mine")
    assert row["result.summary"].startswith(("Buy", "Rent"))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_result_sent_in_again_gives_the_same_file(send, suffix):
    content = "verdict,utilization,buy.gpu,currency,error,note\nmine,0.5,4090,EUR,no,=1\n,0.9,,,,\n,15,,,,\n"
    first = send(content, suffix).data
    assert send(first).data == first


def test_old_results_do_not_pin_a_changed_question(send):
    header, row = csv_lines(send("utilization,min_vram_gb\n0.5,24\n").data)
    row[1] = "80"
    kept = [at for at, name in enumerate(header) if name not in ("summary", "warnings", "verdict")]
    lines = [[line[at] for at in kept] + [added] for line, added in ((header, "horizon_months"), (row, "12"))]
    again = send("\n".join(",".join(line) for line in lines)).data
    assert again == send("utilization,min_vram_gb,horizon_months\n0.5,80,12\n").data
