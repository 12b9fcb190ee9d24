"""The GPUs that a row of a cloud bill is for, from its usage type, description or details."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pricing.catalog import Catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.names import name_key
from pricing.shapes import InstanceType

_AWS = re.compile(r"\b[a-z]{1,3}[0-9][a-z0-9-]{0,10}\.(?:[0-9]*x?large|[0-9]*xl|metal)\b", re.IGNORECASE)
_AWS_GPU = re.compile(r"(p|gr?)[0-9]", re.IGNORECASE)
_AZURE = re.compile(r"(?<![A-Za-z])N(?:CC?|[DGV])[0-9]+[a-z]*(?:[ _]?[A-Z]{1,2}[0-9]+X?)?(?:[ _]?v[0-9])?")
_CARD = re.compile(r"\b((?:[ABHKLPTV]|GB|MI)[0-9]{1,3}[SX]?|RTX (?:PRO )?6000)(?: ([0-9]+) ?(?i:GB))?\b")
_SIZE = re.compile(r'"?(?:InstanceType|ServiceType|instance_type)"?\s*[:=]\s*"?([\w.-]+)', re.IGNORECASE)
_COUNT = re.compile(r'^([0-9.]{1,6})$|\b(?:GpuCount|gpu)"?\s*[:=]\s*"?([0-9.]{1,6})', re.IGNORECASE)
# These name an instance and repeat its hours, but are not its rent.
_EXTRA = re.compile(
    r"ebs.?optimi|mbps|(?<!without )(?<!no )licen[cs]|software|support|manage(ment|d.instances)|surcharge"
    r"|\bdbu\b|marketplace|map ?reduce|databricks|premium\b"
    r"|(?<!unused )reservation(:| linux| windows)|dedicatedres",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    r"(?<![^\s(])([1-9][0-9]?)(?: ?[x×] ?(?=[A-Z])|(?= GPUs))"
    r"|\b(?:gpu_|[x×] ?)([1-9][0-9]?)x?(?![0-9a-z])"
)
# At Alibaba and Tencent, and wherever else a row speaks of a GPU that is not known.
_OTHER_GPU = re.compile(
    r"\becs\.(?:ebm|v|s)?gn[0-9]|\bGN[0-9]+\w*\.[0-9]*X?LARGE|(?<![\w/-])v?GPUs?(?![\w-])"
)
_IDLE = re.compile(r"unused|^commitment", re.IGNORECASE)
# Sizes that the catalog lacks: older GPUs, parts of one, and a meter's name. Counts from
# github.com/SpareCores/sc-data-dumps@e8749bef99 (a g6f's by its memory) and SkyPilot's Azure catalog.
_OTHER_SIZES = {
    ("aws", "M60"): "g3s.xlarge=1 g3.4xlarge=1 g3.8xlarge=2 g3.16xlarge=4",
    ("aws", "K80"): "p2.xlarge=1 p2.8xlarge=8 p2.16xlarge=16",
    ("aws", "T4G"): "g5g.xlarge=1 g5g.2xlarge=1 g5g.4xlarge=1 g5g.8xlarge=1 g5g.16xlarge=2 g5g.metal=2",
    ("aws", "V520"): "g4ad.xlarge=1 g4ad.2xlarge=1 g4ad.4xlarge=1 g4ad.8xlarge=2 g4ad.16xlarge=4",
    ("aws", "L4"): "g6f.large=1/8 g6f.xlarge=1/8 g6f.2xlarge=1/4 g6f.4xlarge=1/2",
    ("azure", "M60"): "NV12s_v3=1 NV24s_v3=2 NV48s_v3=4",
    ("azure", "A10"): "NV6ads_A10_v5=1/6 NV12ads_A10_v5=1/3 NV18ads_A10_v5=1/2",
    ("azure", "A100 SXM4 40 GB"): "ND96asr_A100_v4=8",
}


class Rented(NamedTuple):
    provider: str
    name: str  # of the GPU; of the instance, where that is not known
    gpus: float  # for each hour billed; 0 if not known
    idle: bool = False  # a commitment or capacity that is paid for, used or not


@per_catalog
def _instances(catalog: Catalog) -> dict[str, Rented]:
    gpus = gpu_table(catalog).by_id
    others = [(*kind, *size.split("=")) for kind, sizes in _OTHER_SIZES.items() for size in sizes.split()]
    return {name_key(name): Rented(at, gpu, float(Fraction(count))) for at, gpu, name, count in others} | {
        name_key(row.name).removeprefix("standard"): Rented(row.provider, gpus[row.gpu].name, row.gpu_count)
        for row in catalog.rows(InstanceType)
    }


def rented(catalog: Catalog, texts: Sequence[str], details: Sequence[str]) -> Rented | None:
    """None for a row that is not the rent of a GPU."""
    texts = [text[:300] for text in texts]
    if any(map(_EXTRA.search, texts)):
        return None
    counts = [float(found[1] or found[2]) for text in details if (found := _count(text))]
    sizes = [found[1] for text in details if (found := _SIZE.search(text))]
    idle = any(map(_IDLE.search, texts))
    for text in [*sizes, *texts]:
        if size := _AWS.search(text) or _AZURE.search(text):
            aws = size.re is _AWS
            if known := _instances(catalog).get(name_key(re.sub("xl$", "xlarge", size[0]))):
                return known._replace(idle=idle)
            if not aws or _AWS_GPU.match(size[0]):
                return Rented("aws" if aws else "azure", size[0], counts[0] if counts else 0, idle)
            return Rented("", text, 0, idle) if _OTHER_GPU.match(text) else None
    for text in texts:  # Google and Oracle bill the GPU itself
        if re.search("gpu|nvidia", text, re.IGNORECASE) and (cards := _CARD.findall(text)):
            if several := _SEVERAL.search(text):  # another cloud's whole machine
                return Rented("", _card(catalog, "", *cards[-1]), float(several[1] or several[2]), idle)
            provider = "oci" if "GPU - " in text else "azure" if re.search("GPU Usage|vGPU", text) else "gcp"
            return Rented(provider, _card(catalog, provider, *cards[-1]), 1, idle)
    if counts and counts[0]:
        return Rented("", sizes[0] if sizes else "", counts[0], idle)
    unknown = next(filter(None, map(_OTHER_GPU.search, [*sizes, *texts])), None)
    return unknown and Rented("", unknown.string, 0, idle)


def _count(text: str) -> re.Match[str] | None:
    found = _COUNT.search(text.strip())
    return found if found and re.fullmatch(r"[0-9]+(\.[0-9]+)?", found[1] or found[2]) else None


def _card(catalog: Catalog, provider: str, model: str, memory_gb: str) -> str:
    """The provider's own version of a card such as the A100: the smallest, unless its memory is named."""
    gpus = gpu_table(catalog).by_id
    own = {row.gpu for row in catalog.rows(InstanceType) if row.provider == provider}
    versions = sorted(
        (gpus[gpu].vram_gb, gpus[gpu].name) for gpu in own if gpu.startswith(f"{model.lower()}-")
    )
    return next((name for size_gb, name in versions if memory_gb in ("", f"{size_gb:g}")), model)
