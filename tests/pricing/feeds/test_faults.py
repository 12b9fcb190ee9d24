"""Feeds that misbehave, over real HTTP."""

import contextlib
import datetime
import email.utils
import gzip
import json
import logging
import threading
from urllib.parse import quote_plus

import pytest

from pricing.feeds.http import Client, Limits
from pricing.rows import Offer
from pricing.snapshots import load_catalog
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import KEYS, SAMPLES, TODAY
from tests.pricing.feeds.stand_in import Reply, encoded

OCI = SAMPLES["oci"].good


def changed(sample, change):
    return lambda request: change(encoded(sample.good(request) if callable(sample.good) else sample.good))


def renamed(sample):
    old = sample.price_field.encode()
    return changed(sample, lambda body: body.replace(old, old[:2] + b"x" + old[2:]))


FAULTS = {
    "500": (lambda sample: Reply(status=500), "HTTP 500 (4 attempts)"),
    "404": (lambda sample: Reply(status=404), "HTTP 404"),
    "cut off": (lambda sample: changed(sample, lambda body: Reply(body, cut_off=True)), "cut off"),
    "html": (lambda sample: "<!DOCTYPE html><html><body>Sign in</body></html>", "the reply is not"),
    "empty": (lambda sample: sample.empty, " no "),
    "renamed": (renamed, ("is missing", "with the column Price")),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_broken_feed_is_named_and_changes_nothing(refresh, before, name, fault):
    reply, why = FAULTS[fault]
    result = refresh(**{name: reply(SAMPLES[name])})
    assert result.exit_code == 1
    assert f"Could not refresh {name}." in result.stderr
    assert any(each in result.output for each in ([why] if isinstance(why, str) else why))
    assert load_catalog().id == before.id


@pytest.mark.parametrize("name", SAMPLES)
def test_a_429_is_waited_out_for_as_long_as_it_asks(refresh, serve, pauses, name):
    result = refresh(**{name: serve(Reply(status=429, headers={"Retry-After": "7"}), SAMPLES[name].good)})
    assert result.exit_code == 0
    assert pauses[0] == 7
    assert f"{name}: it answered HTTP 429; trying again in 7 s" in result.stderr


def test_retry_after_may_be_a_date(refresh, serve, pauses):
    when = email.utils.format_datetime(datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=60))
    assert refresh(oci=serve(Reply(status=503, headers={"Retry-After": when}), OCI)).exit_code == 0
    assert 1 < pauses[0] <= 60


@pytest.mark.parametrize("header", ["soon", "-5", "nan", "Thu, 01 Jan 1970 00:00:00 GMT"])
def test_a_senseless_retry_after_gives_the_usual_pause(refresh, serve, pauses, header):
    assert refresh(oci=serve(Reply(status=429, headers={"Retry-After": header}), OCI)).exit_code == 0
    assert pauses == [0.5]


def test_a_feed_that_asks_for_an_hour_is_left_alone(refresh, serve, pauses):
    server = serve(Reply(status=429, headers={"Retry-After": "3600"}))
    assert "asks to wait 3,600 s" in refresh(skypilot=server).stderr
    assert (len(server.requests), pauses) == (1, [])


def test_pauses_double_until_the_feed_recovers(refresh, serve, pauses):
    server = serve(Reply(status=500), Reply(OCI, cut_off=True), Reply(status=502), OCI)
    assert refresh(oci=server).exit_code == 0
    assert pauses == [0.5, 1, 2]


def test_vast_gets_longer_pauses_and_at_most_ten_calls_a_minute(refresh, serve, pauses):
    server = serve(*[Reply("API requests too frequent", 429)] * 3, SAMPLES["vast"].good)
    assert refresh(vast=server).exit_code == 0
    assert len(server.requests) == 11
    assert pauses[:3] == [6, 12, 24]
    assert len(pauses) == 4  # The eleventh call waits for the minute to end.


def test_a_refused_key_is_not_tried_again(refresh, serve):
    server = serve(Reply(status=401))
    assert "HTTP 401; check the key" in refresh(**{"lambda": server}).stderr
    assert len(server.requests) == 1


@pytest.mark.parametrize("where", ["headers", "body"])
def test_a_hang_is_given_up_for_the_whole_feed(refresh, limit, before, where):
    limit(silence_s=0.1)
    result = refresh(skypilot=Reply(replies.VMS["gcp"], hang=where))
    assert result.stderr.count("timed out after 0.1 s of silence (2 attempts)") == 5
    assert result.stderr.count("trying again") == 1
    assert load_catalog().id == before.id


def test_a_reply_that_drips_for_ever_meets_the_time_limit(refresh, limit):
    limit(silence_s=0.6, total_s=0.2)
    result = refresh(oci=Reply(OCI, headers={"Content-Length": 10**6}, hang="drip"))
    assert "oci: it takes more than 0.2 s" in result.stderr


def test_feeds_are_read_side_by_side(refresh):
    both_asked = threading.Barrier(2, timeout=30)

    def when_both_are_asked(name):
        return lambda request: (both_asked.wait(), SAMPLES[name].good)[1]

    assert refresh(oci=when_both_are_asked("oci"), ecb=when_both_are_asked("ecb")).exit_code == 0


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b" " * 20_000),
        Reply(gzip.compress(b" " * 20_000)),
        Reply(gzip.compress(b" " * 20_000), headers={"Content-Encoding": "gzip"}),
    ],
)
def test_the_size_limit_counts_unpacked_bytes(refresh, limit, reply):
    limit(reply_bytes=10_000)
    assert "larger than 10,000 bytes" in refresh(oci=reply).stderr


def test_gzip_that_is_not_announced_is_unpacked(refresh):
    assert refresh(aws=gzip.compress(encoded(SAMPLES["aws"].good))).exit_code == 0


def test_half_a_document_with_a_matching_length_is_refused(refresh):
    result = refresh(oci=json.dumps(OCI)[:200], gcp=replies.VMS["gcp"][:-12])
    assert "oci: the reply is not JSON (cut off or malformed)" in result.stderr
    assert "gcp: the reply was cut off" in result.stderr


def azure_pages(count, fails_at=None):
    def page(request):
        at = int(request.query.get("$skip", ["0"])[0])
        link = (
            f"http://{request.headers['Host']}/api/retail/prices?$skip={at + 1}" if at + 1 < count else None
        )
        item = replies.azure_item(100 + at, armRegionName=f"region{at}")
        return Reply(status=500) if at == fails_at else replies.azure(item, link=link)

    return page


def test_next_page_links_are_followed_to_the_end(refresh):
    assert refresh(azure=azure_pages(3)).exit_code == 0
    fresh = {offer.region: offer.hourly_price for offer in load_catalog().rows(Offer) if offer.date == TODAY}
    assert fresh == {"region0": 100, "region1": 101, "region2": 102}


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (azure_pages(3, fails_at=2), "HTTP 500"),
        (azure_pages(10**6), "more than 60 pages"),
        (replies.azure(replies.azure_item(99), link="/again"), "does not lead on"),
        (Reply(status=302, headers={"Location": "/again"}), "redirects in circles"),
    ],
)
def test_pages_that_never_reach_an_end_are_not_used(refresh, before, reply, why):
    assert why in refresh(azure=reply).stderr
    assert load_catalog().id == before.id


@pytest.mark.parametrize("form", ["http://{other}/next", "//{other}/next", "http://{own}@{other}/next"])
def test_a_next_page_link_to_another_host_is_not_followed(refresh, serve, form):
    other = serve(SAMPLES["azure"].good)

    def page(request):
        link = form.format(own=request.headers["Host"], other=other.url.removeprefix("http://"))
        return replies.azure(replies.azure_item(99), link=link)

    assert "links to another host" in refresh(azure=page).stderr
    assert other.requests == []


def test_a_redirect_to_another_host_is_not_followed(refresh, serve):
    other = serve(SAMPLES["lambda"].good)
    result = refresh(**{"lambda": Reply(status=307, headers={"Location": other.url})})
    assert "links to another host" in result.stderr
    assert other.requests == []


def test_a_redirect_on_the_feeds_own_host_is_followed(refresh, serve):
    server = serve(Reply(status=301, headers={"Location": "/moved"}), OCI)
    assert refresh(oci=server).exit_code == 0
    assert server.requests[1].path == "/moved"


def test_a_link_that_a_mirror_passes_on_is_read_from_the_mirror(serve):
    original, mirror = serve({}), serve({"page": 2})
    with contextlib.closing(Client(original.url, f"{mirror.url}/azure/", Limits())) as client:
        assert client.follow(f"{original.url}/prices?$skip=1000") == {"page": 2}
    assert [(each.path, each.query) for each in mirror.requests] == [("/azure/prices", {"$skip": ["1000"]})]
    assert original.requests == []


def sent_key(request):
    return request.query.get("api_key", [""])[0] or request.headers["Authorization"].removeprefix("Bearer ")


def echo_in_rows(request):
    key = sent_key(request)
    types = replies.lambda_types((1, key, "A10 (24 GB)", 100), (1, "other", key, 100))
    return types | SAMPLES["eia"].good | {"request": {"api_key": key}}


@pytest.mark.parametrize(
    "reply",
    [
        echo_in_rows,
        lambda request: Reply(f"Bad key {sent_key(request)}", 403),
        lambda request: Reply(f"<html>{sent_key(request)}</html>", 500),
        lambda request: Reply(
            status=302, headers={"Location": f"/x?api_key={quote_plus(sent_key(request))}"}
        ),
        lambda request: Reply(echo_in_rows(request), cut_off=True),
        lambda request: Reply(echo_in_rows(request), headers={"bad header\r\n": "x"}),
    ],
)
def test_keys_reach_their_feed_but_no_log_message_or_snapshot(refresh, serve, data_dir, caplog, reply):
    caplog.set_level(logging.DEBUG)
    servers = {"lambda": serve(reply), "eia": serve(reply), "oci": serve(OCI)}
    result = refresh(**servers)
    assert [sent_key(servers[name].requests[0]) for name in ("lambda", "eia")] == list(KEYS.values())[:2]
    assert "retail-sales" in caplog.text
    assert "secret" not in result.output + caplog.text + repr(servers["oci"].requests)
    assert not [path for path in data_dir.rglob("*.*") if b"secret" in path.read_bytes()]


def test_a_key_that_cannot_be_sent_is_not_quoted(refresh, monkeypatch):
    monkeypatch.setenv("LAMBDA_API_KEY", "secret\nkey")
    result = refresh(**{"lambda": SAMPLES["lambda"].good})
    assert "check the address and the key" in result.stderr
    assert "secret" not in result.output
