"""Language models by name, and the factors from which their memory is worked out."""

import datetime
import difflib
import functools
import re
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pricing.catalog import Catalog, per_catalog, recent_per_catalog
from pricing.names import UnknownName, name_key, nearest, one_of, shortened

# Tuning for chat changes a model's weights, not its shape.
_TUNING = re.compile(r"instruct|thinking|chat|(?<=b)(base|it|text)$|hf$")
_PUBLISHER = re.compile(
    r"(?i)^(qwen|google|meta-llama|mistralai|microsoft|openai|deepseek-ai|zai-org)_(?=[a-z])|^nvidia[_-]"
)
_RELEASE_DATE = re.compile(r"-\d{4}(?![^-_:.\s])")
_OLLAMA_TAG = re.compile(r"[\w.-]+:[\w.-]+")  # with no format in it, it pulls a 4-bit file
_LONGEST_NAME = 200
_MOST_SUGGESTIONS = 8


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![a-z\d])(?:{pattern})(?![a-z\d])")


# The first that matches counts: GPTQ-Int8 has 8 bits. Widths between ours are rounded up.
_GGUF_VARIANT = r"(?:_(?:[01klms]|nl|xl|xx?s))*"
_FORMATS = (
    (_words(rf"i?q[1-4]{_GGUF_VARIANT}|(?:nv|mx)?fp4|int4|nf4|w4a(?:4|8|16|fp8)|[2-4]-?bits?"), 4),
    (_words(rf"q[568]{_GGUF_VARIANT}|(?:mx)?fp8|int8|w8a(?:8|16)|[568]-?bits?"), 8),
    (_words("bf16|fp?16"), 16),
    (_words("awq|gptq|gguf|qat|exl[23]|bnb"), 4),
)
_KV_8_BITS = _words("fp8[-_]?kv|kv[-_]?(?:fp)?8")
_PACKAGING = _words(
    "|".join(pattern.pattern.removeprefix("(?i)") for pattern in (_KV_8_BITS, *dict(_FORMATS)))
    + "|dynamic|static|block|quantized|unsloth|ud|mlx|latest"
)


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """A model's shape, as in its `config.json`."""

    TABLE: ClassVar[str] = "models.csv"
    id: str
    name: str
    aliases: tuple[str, ...]
    parameters_b: float
    active_parameters_b: float  # those that one token passes through
    layers: int
    hidden: int
    mlp_width: int  # summed over the experts that one token passes through
    vocabulary: int
    tied_embeddings: bool
    full_layers: int  # layers that keep the whole context
    full_cache_width: int  # numbers kept for each token in such a layer: 2 × KV heads × head size
    window_layers: int  # layers that keep only the last `window_tokens`
    window_cache_width: int
    window_tokens: int
    max_context_tokens: int
    released_bits: int
    source: str
    date: datetime.date
    note: str = ""
    heads: int = 0  # 0 where unknown, as in an older snapshot
    kv_heads: int = 0
    head_size: int = 0
    compressed_cache: bool = False  # one latent vector serves every head
    experts: int = 0  # routed ones in a layer
    experts_per_token: int = 0
    attended_tokens: int = 0  # with sparse attention, how many of the cached tokens a step reads


@dataclass(frozen=True, slots=True)
class MemoryFactor:
    TABLE: ClassVar[str] = "memory_factors.csv"
    name: str
    value: float
    unit: str
    source: str  # or the reason for the estimate
    date: datetime.date


class Quantization(NamedTuple):
    """Bits of the weights and of the cache, where a name tells them."""

    bits: int | None
    kv_bits: int | None


def _bare(name: str) -> str:
    """A name without its address or publisher."""
    return _PUBLISHER.sub("", name[:_LONGEST_NAME].strip().rstrip("/").rpartition("/")[2])


@functools.lru_cache(maxsize=64)
def quantization_of(name: str) -> Quantization:
    """What a Hugging Face name, a GGUF file or an Ollama tag says of its number formats."""
    bare = _bare(name)
    kv_bits = 8 if _KV_8_BITS.search(bare) else None
    for pattern, bits in _FORMATS:
        if pattern.search(bare):
            return Quantization(bits, kv_bits)
    return Quantization(4 if _OLLAMA_TAG.fullmatch(bare) else None, kv_bits)


def _key(name: str) -> str:
    """A name without its publisher, number format, tuning or punctuation."""
    bare = _PACKAGING.sub("", _bare(name))
    # Where a size begins counts: Qwen3 1.7B is not Qwen3 17B, nor Llama 3 18B Llama 3.1 8B.
    bare = re.sub(r"(?i)(?<=\d)[.,](?=\d+\s*b)", "p", bare)
    bare = re.sub(r"(?i)(?<=\d)[\s_:-]+(?=[\dp]+\s*b)", "s", bare)
    return _TUNING.sub("", name_key(bare).removeprefix("meta"))


def _family(key: str) -> str:
    return re.split(r"\d", key, maxsplit=1)[0]


@per_catalog
def _by_key(catalog: Catalog) -> dict[str, LanguageModel]:
    rows = catalog.rows(LanguageModel)
    # Ollama adds the size to a name that has none: deepseek-v3:671b.
    sized = {_key(f"{row.id}:{row.parameters_b:.0f}b"): row for row in rows}
    return sized | {_key(name): row for row in rows for name in (row.id, row.name, *row.aliases)}


def _suggestions(catalog: Catalog, key: str) -> list[str]:
    """The models whose names begin so, or else the nearest of the same family."""
    ids = {_key(row.id): row.id for row in catalog.rows(LanguageModel)}
    if not _family(key):
        return []
    if begun := [id_ for known, id_ in ids.items() if known.startswith(key)]:
        return begun[:_MOST_SUGGESTIONS]
    families = {id_: _family(id_.partition("-")[0]) for id_ in ids.values()}
    misspelt = difflib.get_close_matches(_family(key), set(families.values()), n=1, cutoff=0.85)
    kin = {
        known: id_ for known, id_ in ids.items() if key.startswith(families[id_]) or families[id_] in misspelt
    }
    return nearest(key, kin) if kin else []


@recent_per_catalog
def find_model(catalog: Catalog, name: str) -> LanguageModel:
    """The one model of that name, whatever its case, spacing, publisher, number format or `-Instruct`."""
    models = _by_key(catalog)
    # A date comes off last, since it can also tell two shapes apart: Mistral-Large-2411 from -2512.
    for key in (_key(name), _key(_RELEASE_DATE.sub("", name[:_LONGEST_NAME]))):
        if key in models:
            return models[key]
    similar = _suggestions(catalog, key)
    hint = f" Did you mean {one_of(similar)}?" if similar else ""
    raise UnknownName(f"{shortened(name)} is not a known model.{hint}")
