"""From what people and providers call a GPU to its id. Never by prefix or likeness."""

import datetime
import difflib
import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from pricing.catalog import Catalog, per_catalog
from pricing.gpu_spellings import Spelling, spelling, split_count, unwrapped
from pricing.gpus import Gpu, gpu_table
from pricing.names import UnknownName, name_key, one_of, shortened

_BRANDS = re.compile(r"nvidia|geforce|tesla|amd|apple|radeon|instinct|generation|edition|tensorcore|gpu")


_MODEL_NUMBER = re.compile(r"(?:rtx|gtx|rx)?([a-z]*?)([0-9]+)")
_SIZE_IN_NAME = re.compile(r"([0-9]+) ?GB")
_REPORTED_MEMORY = (0.91, 1.02)  # of the nominal size: error correction leaves an L4 22 of its 24 GB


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
    """The GPU or family of this name, however a driver, scheduler or cloud prints it."""
    if gpu := gpu_table(catalog).by_id.get(name):  # an id is never a family, though `RTX PRO 6000` is one
        return GpuMatch(gpu.name, gpu.id, (gpu.id,))
    match = _looked_up(catalog)(name[:200])
    if isinstance(match, str):
        raise UnknownName(f"{shortened(name)} {match}")
    if not match.usual:
        by_id = gpu_table(catalog).by_id
        cards = one_of(f"{by_id[member].name} ({member})" for member in match.members)
        raise UnknownName(f"{shortened(name)} is the name of several different cards. Choose {cards}.")
    return match


def with_memory(catalog: Catalog, name: str, memory_gb: float) -> GpuMatch | None:
    """Those GPUs of the name that have this much memory, as a price list's column gives it."""
    by_id, family = gpu_table(catalog).by_id, _looked_up(catalog)(name[:200])
    if name in by_id or isinstance(family, str):
        family = match_gpu(catalog, name)
    sized = _matches(catalog).get(_key(f"{family.name}{memory_gb:g}gb"))
    if sized and set(sized.members) <= set(family.members):
        return sized
    return _among(_matches(catalog), by_id, family, Spelling(name, memory_gb))


@per_catalog
def _looked_up(catalog: Catalog) -> Callable[[str], GpuMatch | str]:
    """Cached, since a batch repeats a name, or a slip, on every row."""
    return functools.lru_cache(maxsize=512)(
        functools.partial(_look_up, _matches(catalog), gpu_table(catalog).by_id)
    )


def _look_up(matches: Mapping[str, GpuMatch], by_id: Mapping[str, Gpu], name: str) -> GpuMatch | str:
    """The match, or why there is none."""
    name = unwrapped(name)
    if match := matches.get(_key(name)):
        return match
    count, name = split_count(name)
    parts = spelling(name)
    if parts.is_laptop:
        return (
            "is a laptop's GPU, and the catalog has no laptops. The desktop card of that name has other "
            "memory and speed, so give your own price, power and speed instead."
        )
    match = matches.get(_key(name)) or _narrowed(matches, by_id, parts)
    if parts.is_share or (parts.is_virtual and match is None):
        return "is a share of a GPU, and only whole ones are priced. Name the card that it is part of."
    if match is None:
        near = _alike(matches, by_id, parts)
        hint = f" Did you mean {one_of(near)}?" if near else ""
        return f"is not a known GPU.{hint} /v1/gpus lists them all."
    if count not in (None, 1):
        return f"has a count in it. Write {match.name}, and give the {count} as the count of GPUs."
    return match


def _narrowed(matches: Mapping[str, GpuMatch], by_id: Mapping[str, Gpu], parts: Spelling) -> GpuMatch | None:
    """Those of the model's GPUs that have everything that the name says of them."""
    size = f"{parts.memory_gb:g}gb" if parts.memory_gb else ""
    sized = matches.get(_key(parts.model + size)) if size else None  # `B200 192GB` has 180
    family = sized or matches.get(_key(parts.model + parts.architecture)) or matches.get(_key(parts.model))
    return family and _among(matches, by_id, family, parts._replace(memory_gb=None) if sized else parts)


def _among(
    matches: Mapping[str, GpuMatch], by_id: Mapping[str, Gpu], family: GpuMatch, parts: Spelling
) -> GpuMatch | None:
    gpus = [by_id[member] for member in family.members]
    gpus = [gpu for gpu in gpus if _is_of_form(gpu, parts) and _has_memory(gpu, parts.memory_gb)]
    # Sellers are loose about HBM2 and HBM2e, so the type only chooses among members.
    gpus = [gpu for gpu in gpus if gpu.memory_type.lower() == parts.memory_type] or gpus
    members = tuple(gpu.id for gpu in gpus)
    if len(gpus) <= 1:
        return GpuMatch(gpus[0].name, members[0], members) if gpus else None
    known = (each for each in (family, *matches.values()) if set(each.members) == set(members))
    return next(known, GpuMatch(family.name, family.usual if family.usual in members else "", members))


def _is_of_form(gpu: Gpu, parts: Spelling) -> bool:
    return parts.form in ("", gpu.form_factor) and parts.architecture in gpu.architecture.lower()


def _has_memory(gpu: Gpu, memory_gb: float | None) -> bool:
    """A machine with unified memory is named by all of it, not by what its GPU may use."""
    named = _SIZE_IN_NAME.search(gpu.name)
    least, most = _REPORTED_MEMORY
    return memory_gb is None or least <= memory_gb / (int(named[1]) if named else gpu.vram_gb) <= most


def _model_number(name: str) -> tuple[str, str]:
    """The letters and digits that tell the model: `a` and `100` of `NVIDIA A100X`."""
    found = (_MODEL_NUMBER.match(_key(word)) for word in re.split(r"[\s-]", name))
    return next(((each[1], each[2]) for each in found if each), ("", ""))


def _series(letters: str, digits: str) -> tuple[str, str, int, bool]:
    """The 4070 and the 4090 are of one series, and the RTX 4000 is of another."""
    return letters, digits[:2], len(digits), len(digits) == 4 and digits.endswith("00")


def _alike(matches: Mapping[str, GpuMatch], by_id: Mapping[str, Gpu], parts: Spelling) -> list[str]:
    """Names of the same model, else of its series, in the same form. Another GPU would be no slip."""
    number = _model_number(parts.model)
    numbers = {gpu.name: _model_number(gpu.name) for gpu in by_id.values() if _is_of_form(gpu, parts)}
    if number[1]:
        names = [name for name, each in numbers.items() if each == number]
        if number not in (_model_number(gpu.name) for gpu in by_id.values()):
            names = [name for name, each in numbers.items() if _series(*each) == _series(*number)]
        by_key = {_key(name): name for name in names}
    else:
        by_key = {key: each.name for key, each in matches.items() if each.usual}
    close = difflib.get_close_matches(_key(parts.model), by_key, n=3, cutoff=0 if number[1] else 0.8)
    return list(dict.fromkeys(by_key[key] for key in close))
