import pytest

from pricing.names import UnknownName
from pricing.performance.models import LanguageModel, find_model


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("llama-3.1-70b", "llama-3.1-70b"),
        (" Llama 3.1 70B ", "llama-3.1-70b"),
        ("meta-llama/Llama-3.1-70B-Instruct", "llama-3.1-70b"),
        ("https://huggingface.co/meta-llama/Meta-Llama-3.1-70B/", "llama-3.1-70b"),
        ("llama3.1:70b", "llama-3.1-70b"),
        ("LLAMA_3_1_70B", "llama-3.1-70b"),
        ("Llama 3 70B", "llama-3-70b"),
        ("meta-llama/Llama-2-7b-chat-hf", "llama-2-7b"),
        ("mistralai/Mixtral-8x7B-Instruct-v0.1", "mixtral-8x7b"),
        ("google/gemma-3-27b-it", "gemma-3-27b"),
        ("Qwen 3 1,7B", "qwen3-1.7b"),
        ("GPT OSS 120B", "gpt-oss-120b"),
    ],
)
def test_a_model_is_found_however_it_is_written(catalog, name, expected):
    assert find_model(catalog, name).id == expected


@pytest.mark.parametrize("name", ["Qwen3 17B", "Llama 3 18B", "llama-3.1-7b", "70b", "", "/", "x" * 10_000])
def test_a_similar_name_is_never_taken_for_a_model(catalog, name):
    with pytest.raises(UnknownName, match="is not a known model") as refusal:
        find_model(catalog, name)
    assert len(str(refusal.value)) < 300


def test_a_family_name_lists_its_sizes(catalog):
    with pytest.raises(UnknownName, match=r"llama-3\.1-8b, llama-3\.1-70b or llama-3\.1-405b"):
        find_model(catalog, "Llama 3.1")


def test_no_two_models_share_a_name(catalog):
    for model in catalog.rows(LanguageModel):
        for name in (model.id, model.name, *model.aliases):
            assert find_model(catalog, name) is model


def test_every_model_is_sourced_and_adds_up(catalog):
    for model in catalog.rows(LanguageModel):
        assert model.source
        assert 2 * model.vocabulary * model.hidden / 1e9 < model.active_parameters_b <= model.parameters_b
        assert 0 < model.full_layers + model.window_layers <= model.layers
        assert (model.window_layers > 0) == (model.window_tokens > 0)
