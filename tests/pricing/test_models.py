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
        ("Qwen/Qwen3-32B-AWQ", "qwen3-32b"),
        ("llama3.1:70b-instruct-q4_K_M", "llama-3.1-70b"),
        ("Llama-3.1-8B-Instruct-FP8-KV", "llama-3.1-8b"),
        ("Qwen/Qwen3-30B-A3B-Instruct-2507", "qwen3-30b-a3b"),
        ("Qwen/Qwen3-235B-A22B-Thinking-2507-FP8", "qwen3-235b-a22b"),
        ("mistralai/Mistral-Nemo-Instruct-2407", "mistral-nemo-12b"),
        ("nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16", "nemotron-3-nano-30b-a3b"),
        ("deepseek-r1:32b", "deepseek-r1-distill-qwen-32b"),
        ("deepseek-r1:671b", "deepseek-r1"),
        ("qwen3-coder:30b", "qwen3-coder-30b-a3b"),
        ("gemma3:27b-it-qat", "gemma-3-27b"),
        ("phi4:latest", "phi-4"),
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


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("falcon-40b", None),
        ("70b", None),
        ("Qwen3-17B-AWQ", "qwen"),
        ("Mistral-Large-2512", "mistral"),
        ("lama-3.1-70b", "llama"),
    ],
)
def test_a_suggestion_is_of_the_same_family_or_there_is_none(catalog, name, family):
    with pytest.raises(UnknownName) as refusal:
        find_model(catalog, name)
    suggested = str(refusal.value).partition("Did you mean ")[2].replace(" or ", ", ").split(", ")
    assert all(each.startswith(family) for each in suggested) if family else suggested == [""]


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
        assert model.heads % model.kv_heads == 0
        assert (0 < model.experts_per_token < model.experts) == (
            model.active_parameters_b < model.parameters_b
        )
