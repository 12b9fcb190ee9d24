"""Slurm's lists of resources, such as `cpu=8,gres/gpu:a100=2,gres/gpu=2` or the older `gpu:a100:2`."""

import math
import re
from typing import NamedTuple

from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.values import is_missing

# 7696487 is the number by which an old Slurm at times prints `gpu`. gres/gpumem and gpuutil are no counts.
_GPU = re.compile(
    r"(?:^|,)\s*(?:gres[/:])?(?:gpu|7696487)(?::([^=,(]*?))??(?:[=:]([0-9]{1,9}))?(?=$|[,(])", re.IGNORECASE
)
_SHARED = re.compile(r"(?:^|,)\s*(?:gres[/:])?(?:shard|mps)(?::([^=,:]+))?[=:][1-9]", re.IGNORECASE)
_SLICE = re.compile(r"[-_ ]?(?:mig[-_ ]?)?(?<![0-9])([1-7])g[._]([0-9]{1,3})gb.*", re.IGNORECASE)
_ENTRY = re.compile(r"([\w/:.-]+)=[\w.]+")


class Held(NamedTuple):
    gpus: float  # NaN if the text is no list of resources
    name: str = ""
    part: str = ""  # "slice" or "shard", if the job held less than whole GPUs


def held(*lists: Cell) -> Held:
    """From the first of a job's lists that has a GPU: an old Slurm has them in AllocGRES alone."""
    found = [_held(cell_text(cell).strip()[:2000]) for cell in lists]
    return next((each for each in found if each.gpus > 0), found[0])


def _held(text: str) -> Held:
    entries = [(name, float(count or 1)) for name, count in _GPU.findall(text)]
    if not entries:
        if shared := _SHARED.findall(text):  # the log does not say how many shards a GPU has
            return Held(1, max(shared), "shard")
        return Held(0 if "=" in text or ":" in text or is_missing(text) else math.nan)
    typed = [(name, count) for name, count in entries if name]
    # The entry without a type is the total of those with one.
    total = next((count for name, count in entries if not name), sum(count for _, count in typed))
    unused = sum(count * (1 - slice_of(name)[1]) for name, count in typed)
    names = {slice_of(name)[0] for name, _ in typed}
    return Held(max(total - unused, 0), names.pop() if len(names) == 1 else "", "slice" if unused else "")


def slice_of(name: str) -> tuple[str, float]:
    """The GPU, and the share of it, in a name such as `a100_3g.40gb`. A whole GPU's share is 1."""
    if not (found := _SLICE.search(name)):
        return name, 1
    slices, memory_gb = int(found[1]), int(found[2])
    # An A30 has four slices of 6 GB, and an RTX PRO 6000 four of 24 GB. The others have seven.
    of_four = memory_gb == 6 * slices or (memory_gb == 24 * slices and "h200" not in name.lower())
    return name[: found.start()], min(1, slices / (4 if of_four else 7))


def rejoined(cells: list[Cell]) -> list[Cell]:
    """sacct --delimiter=, does not quote its lists. Where two stand side by side, a key comes again."""
    joined: list[Cell] = []
    keys: set[str] = set()
    for cell in cells:
        entry = _ENTRY.fullmatch(cell_text(cell))
        if entry and keys and entry[1] not in keys and entry[1] != "billing":  # which always comes first
            joined[-1] = f"{joined[-1]},{cell}"
            keys.add(entry[1])
        else:
            joined.append(cell)
            keys = {entry[1]} if entry else set()
    return joined
