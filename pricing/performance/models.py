"""Language models by name, and the factors from which their memory is worked out."""

import datetime
import re
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, per_catalog
from pricing.names import UnknownName, name_key, nearest, one_of, shortened

# Tuning for chat changes a model's weights, not its shape.
_TUNING = re.compile(r"instruct|chat|(?<=b)(base|it)$|hf$")
_LONGEST_NAME = 200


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


@dataclass(frozen=True, slots=True)
class MemoryFactor:
    TABLE: ClassVar[str] = "memory_factors.csv"
    name: str
    value: float
    unit: str
    source: str  # or the reason for the estimate
    date: datetime.date


def _key(name: str) -> str:
    """A name without its publisher, tuning or punctuation."""
    bare = name[:_LONGEST_NAME].strip().rstrip("/").rpartition("/")[2]
    # Where a size begins counts: Qwen3 1.7B is not Qwen3 17B, nor Llama 3 18B Llama 3.1 8B.
    bare = re.sub(r"(?i)(?<=\d)[.,](?=\d+\s*b)", "p", bare)
    bare = re.sub(r"(?i)(?<=\d)[\s_:-]+(?=[\dp]+\s*b)", "s", bare)
    return _TUNING.sub("", name_key(bare).removeprefix("meta"))


@per_catalog
def _by_key(catalog: Catalog) -> dict[str, LanguageModel]:
    rows = catalog.rows(LanguageModel)
    return {_key(name): row for row in rows for name in (row.id, row.name, *row.aliases)}


def find_model(catalog: Catalog, name: str) -> LanguageModel:
    """The one model of that name, whatever its case, spacing, publisher or `-Instruct`."""
    models, key = _by_key(catalog), _key(name)
    if key in models:
        return models[key]
    ids = {known: row.id for known, row in models.items()}
    family = list(dict.fromkeys(id_ for known, id_ in ids.items() if key and known.startswith(key)))
    similar = family or nearest(key, ids)
    hint = f" Did you mean {one_of(similar)}?" if similar else ""
    raise UnknownName(f"{shortened(name)} is not a known model.{hint}")
