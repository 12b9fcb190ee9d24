import dataclasses
import datetime
import io

import pytest
from click.testing import CliRunner

from costcalc.commands.prices import prices
from costcalc.errors import Refusal
from costcalc.formats.prices.files import read_price_file
from pricing.api_prices import (
    Tokens,
    api_offers,
    api_providers,
    match_api_model,
    match_api_provider,
    median_offer,
    request_price,
)
from pricing.catalog import Catalog
from pricing.currencies import per_usd
from pricing.names import UnknownName
from pricing.own.rows import OwnApiPrice
from pricing.rows import ApiPrice
from pricing.snapshots import load_catalog
from pricing.snapshots.carry_over import carried_over
from pricing.tables import dump_table

DAY = datetime.date(2026, 12, 1)
LLAMA = "llama-3.3-70b"
HEADER = "provider,model,input_price,cached_input_price,output_price\n"


def offer(provider, input_price, output_price, cached=None, model=LLAMA, date=DAY):
    return ApiPrice(provider, model, input_price, cached, output_price, "Made up", date)


def having(catalog, *rows):
    tables = {
        kind.TABLE: dump_table(kind, [row for row in rows if type(row) is kind])
        for kind in set(map(type, rows))
    }
    return Catalog(catalog.files | tables, catalog.date)


def read(catalog, text):
    return read_price_file(io.BytesIO(text.encode()), catalog)


def test_bundled_prices_are_dated_sourced_and_found_by_their_names(catalog):
    rows = catalog.rows(ApiPrice)
    assert len({(row.model, row.provider) for row in rows}) == len(rows) > 400
    assert {row.provider for row in rows} <= {row.id for row in api_providers(catalog)}
    for row in rows:
        assert row.source
        assert (row.cached_input_price or 0) <= row.input_price
        assert min(row.input_price, row.output_price) > 0
        assert match_api_model(catalog, row.model.upper()) == row.model


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("meta-llama/Llama-3.3-70B-Instruct", LLAMA),
        ("llama3.3:70b", LLAMA),
        ("GPT-4o mini", "gpt-4o-mini"),
        ("openai/gpt-4.1-2025-04-14", "gpt-4.1"),
        ("Sonnet 4.6", "claude-sonnet-4-6"),
        ("Claude 4.5 Haiku", "claude-haiku-4-5"),
        ("claude-haiku-4-5-20251001", "claude-haiku-4-5"),
        ("Gemini 3.1 Pro", "gemini-3.1-pro-preview"),
        ("qwen3-0.6b", "qwen3-0.6b"),
    ],
)
def test_models_are_found_by_the_names_that_people_use(catalog, name, model):
    assert match_api_model(catalog, name) == model


def test_a_near_miss_is_refused_with_what_would_work(catalog):
    with pytest.raises(UnknownName, match="claude-sonnet-5-5"):
        match_api_model(catalog, "claude sonnet")
    with pytest.raises(UnknownName, match="deepinfra"):
        match_api_provider(catalog, "depinfra")
    assert [match_api_provider(catalog, name) for name in ("Together AI", "AWS")] == ["together", "bedrock"]


def test_cached_input_costs_its_own_price_or_else_the_full_one():
    tokens = Tokens(1000, 200, 0.75)
    assert request_price(offer("a", 2, 10, 0.2), tokens) == pytest.approx((500 + 150 + 2000) / 1e6)
    assert request_price(offer("a", 2, 10), tokens) == pytest.approx((2000 + 2000) / 1e6)


def test_the_median_provider_depends_on_the_request(catalog):
    three = having(catalog, offer("a", 1, 9), offer("b", 2, 2), offer("c", 3, 5))
    assert median_offer(api_offers(three, LLAMA, tokens=Tokens(1000, 1))).provider == "b"
    assert median_offer(api_offers(three, LLAMA, tokens=Tokens(1, 1000))).provider == "c"
    assert median_offer(api_offers(three, LLAMA, ["a", "c"], Tokens(1000, 1))).provider == "a"
    assert median_offer(api_offers(three, "qwen3-0.6b")) is None


def test_an_own_price_replaces_its_providers_and_outranks_the_median(catalog):
    own = OwnApiPrice("c", LLAMA, 8, None, 9, "EUR", DAY)
    offers = api_offers(having(catalog, offer("a", 1, 1), offer("b", 2, 2), offer("c", 3, 3), own), LLAMA)
    assert [(row.provider, row.own) for row in offers] == [("a", False), ("b", False), ("c", True)]
    assert median_offer(offers).input_price == pytest.approx(8 / per_usd(catalog, "EUR"))


def test_a_snapshot_without_api_prices_uses_the_bundled_ones(catalog):
    old = Catalog({name: rows for name, rows in catalog.files.items() if "api_" not in name}, catalog.date)
    assert api_offers(old, LLAMA) == api_offers(catalog, LLAMA) != []


def test_an_upgrade_keeps_own_and_fresher_api_prices(catalog):
    day, own = datetime.timedelta(1), OwnApiPrice("mine", LLAMA, 1, None, 1, date=DAY)
    base = having(catalog, offer("a", 1, 1, date=DAY - day))
    refreshed = having(base, offer("a", 2, 2, date=DAY + day), own)
    release = having(catalog, offer("a", 3, 3), offer("a", 4, 4, model="qwen3-8b"))
    after = carried_over(refreshed, base, release)
    assert {row.model: row.input_price for row in after.rows(ApiPrice)} == {LLAMA: 2, "qwen3-8b": 4}
    assert after.rows(OwnApiPrice) == (own,)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "together,llama-3.3-70b,0.6,0.1,0.7",
        "Quote\n\nProvider;Model;Input;Cached input;Output\nTogether AI;Llama 3.3 70B;0,60;0,10;0,70",
        "provider,model,Input price (USD per 1M tokens),cached_input_price_per_million,Output ($/MTok)\n"
        "together,llama-3.3-70b,0.6,0.1,0.7",
        "Provider,Model,Input,Cache read,Output,Unit\ntogether,llama-3.3-70b,0.6,0.1,0.7,per 1M tokens",
        HEADER + "together,llama-3.3-70b,$0.60/M,$0.10 / MTok,0.70 USD per million tokens",
    ],
)
def test_files_as_people_save_them_give_the_same_price(catalog, text):
    assert read(catalog, text).prices == [OwnApiPrice("together", LLAMA, 0.6, 0.1, 0.7)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("together,qwen3-8b,0.000002,,0.7", "input_price: .*million tokens"),
        ("together,qwen3-8b,0.6,,$0.70/h", "output_price: .*million tokens"),
        ("together,qwen3-8b,0.6,0.9,0.7", "cached_input_price: It is above"),
        ("together,,0.6,,0.7", "model: It is empty"),
    ],
)
def test_a_bad_row_is_named(catalog, row, message):
    with pytest.raises(Refusal, match=f"Row 2, {message}"):
        read(catalog, HEADER + row)


@pytest.mark.parametrize(
    "text",
    [
        "provider,model,input,output,unit\nHouse,Ours,0.006,0.007,per 1K tokens",
        "provider,model,input,output,unit\nHouse,Ours,0.006,0.007,1K tokens",
        "provider,model,input,output\nHouse,Ours,$0.006 / 1000 tokens,0.007",
        "Provider,Model,Input ($/1K tokens),Output ($/1K tokens)\nHouse,Ours,0.006,0.007",
        "provider,model,input,output,per_tokens\nHouse,Ours,0.006,0.007,1000",
        "provider,model,input,output,note\nHouse,Ours,0.006,0.007,per 1K tokens",
        "Prices per 1K tokens\n\nprovider,model,input,output\nHouse,Ours,0.006,0.007",
        "USD per 1,000 input tokens\nprovider,model,input,output\nHouse,Ours,0.006,0.007",
        "provider,model,input,output\nHouse,Ours,0.006,0.007\n* All prices are for a thousand tokens",
        "provider,model,input,output\nHouse,Ours,0.006,0.007\n# $/1k",
        "provider,model,input_cost_per_token,output_cost_per_token\nHouse,Ours,6e-6,7e-6",
    ],
)
def test_prices_for_fewer_than_a_million_tokens_are_refused(catalog, text):
    with pytest.raises(Refusal, match="is not for a million tokens"):
        read(catalog, text)


@pytest.mark.parametrize("title", ["Prices per 1,000,000 tokens", "USD / 1M tokens", "In millions of tokens"])
def test_a_title_for_a_million_tokens_is_no_fault(catalog, title):
    assert read(catalog, f"{title}\n{HEADER}House,Ours,1,,2").prices[0].output_price == 2


def test_a_new_name_or_a_price_per_thousand_draws_a_note(catalog):
    found = read(catalog, HEADER + "openai,gpt-4o,0.0025,,0.01\nHouse AI,Our Model,1,,2")
    assert dataclasses.astuple(found.prices[1])[:2] == ("house-ai", "our-model")
    assert ["not a thousand" in each for each in found.notices] == [True, False, False]


def test_imported_prices_are_listed_until_removed(client):
    def run(*words, text=None):
        return CliRunner().invoke(prices, words, input=text, catch_exceptions=False)

    def own():
        items = client.get("/v1/api-prices?provider=Campus Cloud&currency=EUR").json.get("items", [])
        return [(item["model"], item["output_price"], item["own_price"]) for item in items]

    before = load_catalog().id
    assert "2 new" in run("import", "-", text=run("template", "api").output).output
    assert own() == [("gpt-oss-120b", 0.5, True)]
    assert run("remove", "api").exit_code == 0
    assert (own(), load_catalog().id) == ([], before)


def test_the_listing_gives_a_models_offers_cheapest_first(client):
    items = client.get("/v1/api-prices?model=Llama 3.3 70B").json["items"]
    blended = [3 * item["input_price"] + item["output_price"] for item in items]
    assert {item["model"] for item in items} == {LLAMA}
    assert len(items) > 5
    assert blended == pytest.approx(sorted(blended))
    assert client.get("/v1/api-prices?model=qwen3-0.6b").json["items"] == []
    assert client.get("/v1/api-prices?model=nothing").json["errors"][0]["field"] == "model"
