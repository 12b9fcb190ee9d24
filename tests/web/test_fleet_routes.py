import io
import tempfile

import pytest

LOG = b"timestamp,gpus_in_use\n2026-03-02 00:00,2\n2026-03-02 01:00,6\n"
SMI = b"timestamp, utilization.gpu [%]\n" + b"".join(
    b"2026/03/02 %02d:00:00.000, %d %%\n" % row for row in enumerate([5, 50, 0])
)
FIELDS = {"system_price": "$30,000.00", "power_w": "500 W", "hourly_price": "2"}
RENT_ALL = 26_280 * 4 * 2


def upload(client, log=LOG, path="/v1/fleet", **fields):
    return client.post(path, data={"usage": (io.BytesIO(log), "log.csv"), **FIELDS, **fields})


def test_an_upload_a_list_a_pasted_log_and_a_bare_body_give_one_answer(client):
    request = {"usage": [2, 6], "buy": {"system_price": 30_000, "power_w": 500}, "rent": {"hourly_price": 2}}
    as_form = "application/x-www-form-urlencoded"
    answers = [
        upload(client).json,
        client.post("/v1/fleet", json=request).json,
        client.post("/v1/fleet", data={**FIELDS, "usage": LOG.decode()}).json,
        client.post("/v1/fleet", query_string=FIELDS, data=LOG, content_type="text/csv").json,
        client.post("/v1/fleet", query_string=FIELDS, data=LOG, content_type=as_form).json,
    ]
    assert answers[0]["rent_all_total"] == RENT_ALL
    assert all(answer["curve"] == answers[0]["curve"] for answer in answers)


def test_one_value_and_the_curve_as_csv(client):
    assert float(upload(client, path="/v1/fleet?field=rent_all_total").text) == RENT_ALL
    rows = upload(client, path="/v1/fleet.csv?table=curve").data.decode("utf-8-sig").splitlines()
    assert (rows[0], len(rows)) == ("own_gpus,total,currency,reserved_gpus", 8)
    assert upload(client, path="/v1/fleet.csv").data.decode("utf-8-sig").startswith("own_gpus,own_machines,")


def test_the_options_for_reading_a_log(client):
    assert upload(client, SMI).json["usage"]["gpu_hours"] == 2
    assert upload(client, SMI, busy_threshold="10%").json["usage"]["gpu_hours"] == 1
    log = b"when;x;n\n02/03/2026 00:00;a;1.500\n02/03/2026 01:00;b;2.500\n"
    options = {"usage_columns": "timestamp,-,gpus", "date_order": "day_first", "decimal": "point"}
    usage = upload(client, log, **options).json["usage"]
    assert (usage["start"], usage["gpu_hours"]) == ("2026-03-02T00:00:00", 4)


@pytest.mark.parametrize(
    ("log", "fields", "status", "field"),
    [
        (b"", {}, 400, "usage"),
        (b"%PDF-1.7", {}, 400, "usage"),
        (b"a,b\n1,2", {}, 422, "usage_columns"),
        (LOG, {"busy_threshold": "0.1"}, 422, "busy_threshold"),
        (LOG, {"utilization": "0.5"}, 422, "utilization"),
        (LOG, {"buy.gpu": "nonesuch"}, 422, "buy.gpu"),
    ],
)
def test_refusals(client, log, fields, status, field):
    response = upload(client, log, **fields)
    assert (response.status_code, response.json["errors"][0]["field"]) == (status, field)


@pytest.mark.parametrize("data", [{}, FIELDS, {"file": (io.BytesIO(LOG), "log.csv")}])
def test_a_missing_log_is_asked_for(client, data):
    response = client.post("/v1/fleet", data=data)
    assert (response.status_code, response.json["errors"][0]["field"]) == (422, "usage")


def test_the_token_guards_the_route(client, monkeypatch):
    monkeypatch.setenv("COSTCALC_API_TOKEN", "secret")
    assert upload(client).status_code == 401
    assert upload(client, path="/v1/fleet?token=secret").status_code == 200


def test_an_upload_is_not_kept(client, tmp_path, monkeypatch):
    upload(client)  # the first answer stores the catalog
    before = set(tmp_path.rglob("*"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    log = b"hour,gpus\n" + b"".join(
        b"%d,4.000\n" % hour for hour in range(60_000)
    )  # too large for memory alone
    response = upload(client, log)
    assert response.json["rent_all_total"] == RENT_ALL
    response.close()
    response.request.input_stream.close()
    assert set(tmp_path.rglob("*")) == before


def test_upgrade_by_get_post_and_csv(client):
    query = "owned_gpu=3090&sale_price=700&hours_per_day=12"
    request = {"upgrade": {"owned_gpu": "3090", "sale_price": 700}, "workload": {"hours_per_day": 12}}
    answer = client.get(f"/v1/upgrade?{query}").json
    assert answer == client.post("/v1/upgrade", json=request).json
    assert answer["replace"]["costs"]["sale"] == -700
    assert client.get(f"/v1/upgrade.csv?{query}").text.splitlines()[1].startswith(answer["verdict"])
    assert answer["alternatives"][0]["gpu"] in client.get(f"/v1/upgrade.csv?{query}&table=alternatives").text


@pytest.mark.parametrize(
    ("path", "field", "content"), [("/v1/fleet", "usage", LOG), ("/v1/batch", "file", b"utilization\n0.5\n")]
)
def test_every_upload_route_reads_a_form_alike(client, path, field, content):
    def send(*parts):
        return client.post(path, data={field: list(parts), **FIELDS})

    assert send((io.BytesIO(content), "a.csv"), " ").status_code == 200  # an empty text box beside it
    assert send((io.BytesIO(), ""), content.decode()).status_code == 200  # no file was chosen
    assert "several files" in send((io.BytesIO(content), "a.csv"), content.decode()).json["detail"]
