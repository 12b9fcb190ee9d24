"""What old names and files mean once later fields have come, tried with made-up ones."""

import pytest

from costcalc.api.batch import ROW
from costcalc.errors import FieldError
from costcalc.formats.batch.results import Results
from costcalc.formats.workbook.inputs import name_of
from costcalc.inputs.fields import Name, money, share
from costcalc.inputs.group import Group
from costcalc.schemas.form import Form
from costcalc.web.page.controls import Controls
from pricing.snapshots import load_catalog
from tests.tables import records


class Cloud(Group, since=2):
    model = Name("Model", "Made up.")
    surcharge = share("Surcharge", "Made up.")
    voucher = money("Voucher", "Made up.")
    rebate = money("Rebate", "Made up.").since(3)


# Three real fields play later ones, so that a row's figures show whether they were read.
POSTPONED = {"workload.hours_total": 2, "rent.overhead_share": 2, "rent.storage_gb": 3}
GROWN = Form(
    {
        **{f"cloud.{name}": field for name, field in Cloud.FIELDS.items()},
        **ROW.fields,
        **{name: ROW.fields[name].since(release) for name, release in POSTPONED.items()},
        "site.voucher": money("Voucher", "Made up.").since(3),
        "site.rebate": money("Rebate", "Made up.").since(3),
        "site.gpu_count": money("Count", "Made up.").since(2),
    },
    ROW.rules,
)


@pytest.fixture
def rows(client, monkeypatch):
    """Renting at 2 an hour, for 36 months of 730 hours."""
    monkeypatch.setattr("costcalc.api.batch.ROW", GROWN)

    def rows(content, **fields):
        fields = {"hourly_price": 2, "system_price": 2000, "storage_price": 1, **fields}
        response = client.post("/v1/batch", data=content.encode(), query_string=fields)
        assert response.status_code == 200, response.text
        return records(response.data)

    return rows


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("model", ["workload.model"]),
        ("gpu_count", ["workload.gpu_count"]),
        ("surcharge", ["buy.surcharge", "rent.surcharge"]),
        ("voucher", ["cloud.voucher"]),
        ("rebate", ["cloud.rebate", "site.rebate"]),
        ("Cloud.Model", ["cloud.model"]),
        ("site.voucher", ["site.voucher"]),
    ],
)
def test_a_bare_name_stays_with_the_earliest_release_that_had_it(name, meant):
    assert GROWN.meanings(name) == meant


@pytest.mark.parametrize("header", ["overhead_share", "Overhead share (%)", "rent overhead share"])
def test_a_bare_header_of_a_later_field_stays_the_users_own(rows, header):
    filled, empty = rows(f"utilization,{header}\n0.5,ask Finance\n0.5,\n")
    assert (filled[header], float(filled["rent.total"])) == ("ask Finance", 2 * 0.5 * 36 * 730)
    assert "head it rent.overhead_share" in filled["warnings"]
    assert "rent.overhead_share" not in empty["warnings"]


def test_the_dotted_header_is_read_and_keep_silences_the_bare_one(rows):
    (row,) = rows("utilization,rent.overhead_share,voucher\n0.5,0.5,7\n", keep="voucher")
    assert float(row["rent.total"]) == 2 * 0.5 * 36 * 730 * 1.5
    assert "your own" not in row["warnings"]


def test_a_row_with_no_other_amount_of_work_is_read_as_of_the_release_that_added_its_amount(rows):
    old, new = rows("utilization,hours_total,overhead_share,storage_gb\n0.5,100,0.5,9\n,100,0.5,9\n")
    assert (float(old["rent.total"]), float(new["rent.total"])) == (2 * 0.5 * 36 * 730, 2 * 100 * 1.5)
    assert [row["warnings"].count("kept as your own") for row in (old, new)] == [3, 1]
    assert "head it rent.storage_gb" in new["warnings"]


def test_a_later_amount_alone_makes_a_header_but_gives_way_to_a_default(rows):
    assert float(rows("team,hours_total\nA,100\n")[0]["rent.total"]) == 2 * 100
    assert float(rows("pue,hours_total\n1,100\n", utilization=1)[0]["rent.total"]) == 2 * 36 * 730


def test_later_fields_refuse_no_header(rows):
    (row,) = rows("utilization,vouchers,rebate,cloud model,cloud budget,cloud.modl\n0.5,a,b,c,d,e\n")
    assert float(row["rent.total"]) == 2 * 0.5 * 36 * 730
    assert "cloud.rebate or site.rebate" in row["warnings"]
    assert "Did you mean cloud.model?" in row["warnings"]


def test_an_own_column_does_not_settle_the_decimal_mark(rows):
    (row,) = rows('utilization,hourly_price,voucher\n1,"2,125",1.5\n')
    assert "decimal" in row["error"]


def test_a_later_result_column_stands_after_error_and_is_dropped_with_its_run():
    results = Results(("verdict", "savings", "buy.total"), ("buy.costs.fee",), ())
    answer = {"verdict": "buy", "savings": 5, "buy": {"total": 9, "costs": {"fee": 2}}}
    assert results.names == ("verdict", "savings", "buy.total", "error", "buy.costs.fee")
    assert results.answered(answer) == ["buy", 5, 9, None, 2]
    assert results.refused([FieldError("pue", "Too low.")]) == [None, None, None, "pue: Too low.", None]
    assert results.earlier(["team", *results.names, "savings"]) == {1, 2, 3, 4, 5}


def test_later_fields_that_share_a_word_have_workbook_cells_of_their_own(monkeypatch):
    monkeypatch.setattr("costcalc.formats.workbook.inputs.FIELDS", GROWN.fields)
    names = [name_of(field) for field in ("cloud.rebate", "site.rebate", "cloud.surcharge", "buy.surcharge")]
    assert names == ["input_cloud_rebate", "input_site_rebate", "input_cloud_surcharge", "buy_surcharge"]


def test_the_page_has_a_place_for_a_later_group():
    groups = Controls(GROWN, {}, None, [], load_catalog()).groups(())
    assert (groups[-1].title, len(groups[-1].controls)) == ("Cloud", 4)
