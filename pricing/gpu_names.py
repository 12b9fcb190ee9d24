"""From what people and providers call a GPU to its id. Never by prefix or likeness."""

import datetime
import functools
import re
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.names import UnknownName, name_key, nearest, one_of, shortened

_BRANDS = re.compile(r"nvidia|geforce|tesla|amd|apple|radeon|instinct|generation|edition|tensorcore|gpu")


@dataclass(frozen=True, slots=True)
class GpuFamily:
    """A name for several GPUs. Without a `usual` member it spans generations and is refused."""

    TABLE: ClassVar[str] = "gpu_families.csv"
    names: tuple[str, ...]
    members: tuple[str, ...]
    usual: str | None
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class GpuMatch:
    """What a name means: `usual` where one GPU is needed, `members` where any will do."""

    name: str
    usual: str
    members: tuple[str, ...]


@functools.lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return _BRANDS.sub("", name_key(name.replace("™", "")))


def _keys(name: str) -> set[str]:
    key = _key(name)
    return {key, re.sub(r"^(rtx|gtx|rx)", "", key)}


@per_catalog
def _matches(catalog: Catalog) -> dict[str, GpuMatch]:
    table = gpu_table(catalog)
    matches: dict[str, GpuMatch] = {}
    for gpu in table.rows:
        size = f"{gpu.vram_gb:g}gb"
        for name in (gpu.id, gpu.name, *gpu.aliases):
            for key in _keys(name):
                matches[key] = GpuMatch(gpu.name, gpu.id, (gpu.id,))
                matches.setdefault(key.removesuffix(size) + size, matches[key])
    for family in catalog.rows(GpuFamily):
        for name in family.names:
            match = GpuMatch(family.names[0], family.usual or "", family.members)
            matches |= dict.fromkeys(_keys(name), match)
    return matches


def match_gpu(catalog: Catalog, name: str) -> GpuMatch:
    """The GPU or family of this name, whatever its case, spacing or vendor prefix."""
    if gpu := gpu_table(catalog).by_id.get(name):  # an id is never a family, though `RTX PRO 6000` is one
        return GpuMatch(gpu.name, gpu.id, (gpu.id,))
    matches = _matches(catalog)
    key = _key(name[:200])
    match = matches.get(key)
    if match is None:
        near = nearest(key, {known: each.name for known, each in matches.items() if each.usual})
        raise UnknownName(
            f"{shortened(name)} is not a known GPU. Did you mean {one_of(near)}? /v1/gpus lists them all."
        )
    if not match.usual:
        by_id = gpu_table(catalog).by_id
        cards = one_of(f"{by_id[member].name} ({member})" for member in match.members)
        raise UnknownName(f"{shortened(name)} is the name of several different cards. Choose {cards}.")
    return match
