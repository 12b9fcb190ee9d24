"""Whatever a feed sends, it is refused with a reason or gives rows that the catalog can hold."""

import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pricing.feeds.feed import Harvest, offer_key
from pricing.feeds.fields import FeedError
from pricing.feeds.http import Client, Limits
from pricing.feeds.registry import FEEDS
from pricing.gpus import gpu_table
from pricing.refresh import _merge
from pricing.rows import PLANS, ElectricityPrice, ExchangeRate, HardwarePrice, Offer
from pricing.tables import dump_table, parse_table
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import OLD_TABLES, SAMPLES, TODAY
from tests.pricing.feeds.stand_in import encoded

AWS_PLAN = {"Instance Type": "p5.48xlarge", "ec2:InstanceType": "p5.48xlarge", "price": "40"}
DOCUMENTS = {name: (name, sample.good) for name, sample in SAMPLES.items() if not callable(sample.good)} | {
    "runpod rest": ("runpod", replies.RUNPOD_REST),
    # One document serves as the token and as every search.
    "ebay": ("ebay", {"access_token": "t", "total": 3, "itemSummaries": [replies.ebay_item(2900)] * 3}),
    "verdaterms": (
        "verdaterms",
        [replies.verda_term(1, "year", 8) | replies.verda_type("H100", 2, 80, "10")],
    ),
    "aws plans": ("aws", {"regions": {"US East (N. Virginia)": {"row": AWS_PLAN}}}),
    "eurostat": ("eurostat", replies.eurostat_table("MWH20-499", "X_VAT", {"0": 0.3, "1": 0.27, "2": 0.2})),
    **{f"skypilot {cloud}": ("skypilot", table) for cloud, table in replies.VMS.items()},
}
KEYS = {"runpod rest": "k", "ebay": "id:k"}
ODD_TEXT = ["", " ", "N/A", "nan", "inf", "-1", "1e400", "1e-320", "0.5", "²", "٣", "9" * 5000, "a\rb", "\0"]
ODD_TEXT += [
    "\ud800",
    '"',
    ",",
    "\n",
    "H100",
    "A100",
    "9999-12-31",
    "0001-01-01",
    "2026-03",
    "2026-S1",
    "//[",
]
TEXTS = st.sampled_from(ODD_TEXT) | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([10**400, 1e-9, 8]) | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)


class Canned(Client):
    """Gives one body for every request, with no network."""

    body = b""

    def _once(self, url, request):
        return self.body


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged_json(draw, document):
    root = [json.loads(json.dumps(document))]
    for _ in range(draw(st.integers(1, 3))):
        found = list(slots(root))
        node, key = found[draw(st.integers(0, len(found) - 1))]
        action = draw(st.sampled_from(["replace", "replace", "borrow", "remove", "rename"]))
        if action == "borrow":
            other, other_key = found[draw(st.integers(0, len(found) - 1))]
            node[key] = json.loads(json.dumps(other[other_key]))
        elif action == "replace" or node is root:
            node[key] = draw(VALUES)
        elif action == "rename" and isinstance(node, dict):
            node[draw(TEXTS)] = node.pop(key)
        else:
            del node[key]
    return json.dumps(root[0]).encode()


def damaged_text(draw, document):
    pieces = re.split(r'([,"\n<>])', document)
    for _ in range(draw(st.integers(1, 3))):
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(TEXTS | st.sampled_from(tuple(pieces)))
    return "".join(pieces).encode(errors="surrogatepass")


@st.composite
def damaged(draw, document):
    if draw(st.integers(0, 9)) < 9:
        return (damaged_text if isinstance(document, str) else damaged_json)(draw, document)
    body = encoded(document)
    start = draw(st.integers(0, len(body)))
    return body[:start] + draw(st.binary(max_size=4)) + body[draw(st.integers(start, len(body))) :]


@pytest.mark.parametrize("case", DOCUMENTS)
@given(data=st.data(), judge=st.booleans())
def test_a_damaged_reply_is_refused_or_gives_sound_rows(catalog, monkeypatch, case, data, judge):
    monkeypatch.setenv("EBAY_SITES", "US")
    name, document = DOCUMENTS[case]
    harvest = Harvest(FEEDS[name], catalog, TODAY)
    with contextlib.closing(Canned("http://feed", "http://feed", Limits(), key=KEYS.get(case, ""))) as client:
        client.body = data.draw(damaged(document))
        try:
            FEEDS[name].read(client, harvest)
        except FeedError as error:
            harvest = Harvest(FEEDS[name], catalog, TODAY)
            harvest.failures.append(str(error))

    tables = {HardwarePrice: [], **OLD_TABLES}
    findings = _merge(FEEDS[name], harvest, tables, judge).findings
    assert all(line.isprintable() and len(line) < 700 for line in findings.failures + findings.notes)
    for row_type, rows in tables.items():
        assert len(parse_table(row_type, dump_table(row_type, rows))) == len(rows)
        assert all(row.date <= TODAY for row in rows)
    for offer in tables[Offer]:
        assert offer.gpu in gpu_table(catalog).by_id
        assert offer.instance
        assert offer.plan in PLANS
        assert 0.005 <= offer.hourly_price / offer.gpu_count <= 500
    assert len(set(map(offer_key, tables[Offer]))) == len(tables[Offer])
    assert {offer.provider for offer in tables[Offer]} >= {offer.provider for offer in OLD_TABLES[Offer]}
    assert all(0 < row.price_per_kwh <= 3 for row in tables[ElectricityPrice])
    assert all(row.per_eur > 0 for row in tables[ExchangeRate])
