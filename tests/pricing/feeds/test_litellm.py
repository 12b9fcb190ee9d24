import pytest

from pricing.rows import ApiPrice
from pricing.snapshots import load_catalog
from tests.pricing.feeds.replies import OLD, SAMPLES, TODAY, listing

GOOD = SAMPLES["litellm"].good


def prices():
    return {
        (row.model, row.provider): (row.input_price, row.cached_input_price, row.output_price, row.date)
        for row in load_catalog().rows(ApiPrice)
    }


def test_each_provider_keeps_its_cheapest_live_listing_per_million_tokens(refresh):
    assert refresh(litellm=GOOD).exit_code == 0
    assert prices() == {
        ("deepseek-v3.1", "fireworks"): (0.5, None, 1.5, TODAY),
        ("gpt-9", "openai"): (2, 0.1, 10, TODAY),
        ("llama-3.3-70b", "bedrock"): (0.7, None, 0.7, TODAY),
        ("llama-3.3-70b", "deepinfra"): (0.1, None, 0.32, TODAY),
    }


def test_a_short_reply_removes_nothing(refresh):
    assert refresh(litellm={"deepinfra/llama-3.3-70b": listing("deepinfra", 1e-7, 3e-7)}).exit_code == 0
    assert prices()["llama-3.3-70b", "groq"] == (0.6, None, 0.8, OLD)


@pytest.mark.parametrize("options", [(), ("--accept", "litellm")])
def test_prices_in_another_unit_are_not_believed(refresh, before, options):
    result = refresh(*options, litellm={"deepinfra/llama-3.3-70b": listing("deepinfra", 0.1, 0.32)})
    assert (result.exit_code, load_catalog().id) == (1, before.id)
    assert "implausible" in result.output


def test_a_leap_is_believed_only_when_accepted(refresh):
    reply = {"deepinfra/llama-3.3-70b": listing("deepinfra", 5e-6, 9e-6)}
    assert refresh(litellm=reply).exit_code == 1
    assert refresh("--accept", "litellm", litellm=reply).exit_code == 0
    assert prices()["llama-3.3-70b", "deepinfra"] == (5, None, 9, TODAY)
