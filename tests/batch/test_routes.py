"""How a file arrives, defaults, bad rows and limits."""

import io
from pathlib import Path

import pytest

from costcalc import limits
from costcalc.api import batch
from costcalc.api.question import XLSX
from tests.tables import records, workbook

ONE_ROW = b"utilization,notes\n0.5,a=b&file=c+d%20\n"


@pytest.mark.parametrize(
    "content_type", [None, "text/csv", "application/x-www-form-urlencoded", "application/json", XLSX]
)
def test_the_body_is_the_file_whatever_its_content_type(client, content_type):
    response = client.post("/v1/batch", data=ONE_ROW, content_type=content_type)
    assert response.mimetype == "text/csv"
    assert records(response.data)[0]["notes"] == "a=b&file=c+d%20"


@pytest.mark.parametrize("attach", [lambda content: (io.BytesIO(content), "a.xlsx"), bytes.decode])
def test_a_form_holds_the_file_and_defaults(client, attach):
    response = client.post("/v1/batch?currency=EUR", data={"file": attach(ONE_ROW), "horizon_months": "12"})
    (row,) = records(response.data)
    assert (row["currency"], row["horizon_months"]) == ("EUR", "12")


def test_the_suffix_chooses_the_kind_of_result(send):
    book = workbook(A=[["utilization"], [0.5]])
    sent = [(ONE_ROW, ".xlsx"), (book, ""), (book, ".csv")]
    assert [send(*each).mimetype for each in sent] == [XLSX, XLSX, "text/csv"]


@pytest.mark.parametrize(
    ("data", "status", "says"),
    [
        (b"", 400, "no file"),
        ({"upload": (io.BytesIO(ONE_ROW), "a.csv")}, 422, "Name it `file`"),
        ({"file": [(io.BytesIO(ONE_ROW), "a.csv"), (io.BytesIO(ONE_ROW), "b.csv")]}, 422, "several files"),
        (b"%PDF-1.7", 400, "PDF"),
        (b"PK\x03\x04broken", 400, "damaged"),
        (b"team,notes\na,b\n", 422, "such as utilization"),
        (b"utilization\n", 422, "no rows below the header"),
        (b'utilization,notes\n0.5,"open\n0.6,x\n', 400, "Row 2 opens a quotation mark"),
    ],
)
def test_what_is_no_batch_is_refused_with_the_remedy(client, data, status, says):
    response = client.post("/v1/batch", data=data)
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert says in response.json["detail"]


@pytest.mark.parametrize(
    "fields",
    [{"horizon": 12}, {"pue": "low"}, {"location": "Atlantis"}, {"include": "risk"}, {"field": "savings"}],
)
def test_a_bad_default_refuses_the_whole_batch(send, fields):
    response = send(ONE_ROW, **fields)
    assert response.status_code == 422
    assert response.json["errors"][0]["field"].endswith(*fields)


def test_a_cell_replaces_the_default_and_its_alternatives(answered):
    content = "team,utilization,hours_per_day,buy.gpu,gpu_price,host_price\na\nb,0.3\nc,,24,3090,700,300\n"
    rows = answered(content, utilization="15%", system_price=2200)
    assert [row["rent.total"] for row in rows[:2]] == ["8435.88", "16871.76"]
    assert (rows[2]["rent.costs.compute"], rows[2]["buy.costs.purchase"]) == ("56239.2", "1000")


def test_a_default_in_one_currency_is_not_relabelled_for_a_row_in_another(answered):
    euros, dollars = answered("utilization,currency\n0.15,\n0.15,USD\n", currency="EUR", system_price=2200)
    assert euros["savings"] == "6023.01"
    assert "The default is for EUR, but this row is in USD" in dollars["error"]


def test_a_bad_row_names_all_its_faults_and_the_others_are_answered(send):
    response = send("utilization,buy.gpu\n0.5,\n15,RTX 6000\n,4090\n0.2,4090\n")
    good, bad, idle, last = records(response.data)
    assert [bool(row["verdict"]) for row in (good, bad, idle, last)] == [True, False, False, True]
    assert "For 15%, write 0.15" in bad["error"]
    assert "buy.gpu: " in bad["error"]
    assert "Say how long" in idle["error"]
    assert (response.headers["Batch-Rows"], response.headers["Batch-Failed-Rows"]) == ("4", "2")


def test_a_fault_of_ours_in_one_row_spares_the_others(send, monkeypatch):
    search = batch.search
    monkeypatch.setattr(
        batch, "search", lambda c: 1 / 0 if c.request.workload.utilization == 1 else search(c)
    )
    broken, sound = records(send("utilization\n1\n0.5\n").data)
    assert "fault in costcalc" in broken["error"]
    assert sound["verdict"]


def test_a_refresh_during_a_batch_does_not_reach_it(monkeypatch, catalog):
    def refresh(done, total):
        monkeypatch.setattr("costcalc.inputs.asked.load_catalog", None)

    result = batch.answer_batch(io.BytesIO(b"utilization\n" + b"0.1\n" * 70), progress=refresh)
    assert [row["catalog.id"] for row in records(result.content)] == [catalog.id] * 70


def test_the_token_guards_a_batch(send, monkeypatch):
    monkeypatch.setenv("COSTCALC_API_TOKEN", "sesame")
    assert [send(ONE_ROW, token=token).status_code for token in ("", "sesame")] == [401, 200]


def test_the_example_is_answered_in_full(send):
    rows = records(send((Path(__file__).parents[2] / "examples/batch.csv").read_bytes()).data)
    assert [row["error"] for row in rows] == [""] * 5


@pytest.fixture
def nothing_is_answered(monkeypatch):
    monkeypatch.setattr(batch, "search", lambda context: pytest.fail("A row was answered."))


@pytest.mark.usefixtures("nothing_is_answered")
@pytest.mark.parametrize(
    ("content", "suffix", "says"),
    [
        ("utilization\n" + "0.5\n" * 50_001, "", "over 50,000 rows"),
        ("utilization" + ",x" * 16_000 + "\n" + "1\n" * 1_300, ".xlsx", "over 20,000,000 cells"),
        ("utilization" + ",x" * 16_380 + "\n1\n", ".xlsx", "over 16,384 columns"),
        ("utilization,notes\n0.5," + "x" * 200_000, ".xlsx", "Row 2 has a cell of over 32,767"),
        (workbook(A=[["utilization"], *[[0.5] + ["€" * 32_000] * 20] * 90]), "", "over 150 MB by row"),
    ],
    ids=["rows", "cells", "columns", "long cell", "repeated text"],
)
def test_a_file_over_a_limit_is_refused_before_any_row_is_answered(send, content, suffix, says):
    response = send(content, suffix)
    assert response.status_code == 413
    assert says in response.json["detail"]


def test_the_last_row_within_the_limit_is_answered(send, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_ROWS", 3)
    assert send("utilization\n0.1\n\n0.2\n0.3\n").headers["Batch-Rows"] == "3"


def test_a_long_cell_comes_back_whole(send):
    assert b"," + b"x" * 500_000 + b"," in send("utilization,notes\n0.5," + "x" * 500_000).data


class Endless(io.RawIOBase):
    read_bytes = 0

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"1" * len(buffer)
        self.read_bytes += len(buffer)
        return len(buffer)


@pytest.mark.parametrize(
    ("length", "most_read"), [("", 2_000_000), ("900000000", 0)], ids=["chunked", "stated"]
)
def test_a_body_over_the_limit_is_not_read_to_its_end(client, monkeypatch, length, most_read):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1_000_000)
    body = Endless()
    environ = {"wsgi.input": body, "wsgi.input_terminated": True, "CONTENT_LENGTH": length}
    if not length:
        environ["HTTP_TRANSFER_ENCODING"] = "chunked"
    assert client.post("/v1/batch", environ_overrides=environ).status_code == 413
    assert body.read_bytes <= most_read
