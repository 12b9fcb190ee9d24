"""A GPU's name as drivers, schedulers, clouds and shops print it, taken apart."""

import re
from typing import NamedTuple


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_COUNTS = [
    _pattern(r"\s*(?P<count>[0-9]{1,3}) ?[x×*][ _-]*(?P<name>[a-z0-9].*)"),  # 8x H100
    _pattern(r"(?P<name>.+?)(?:[ _(-]+[x×*] ?|×|:|=)(?P<count>[0-9]{1,3})\)?\s*"),  # H100 x8, gpu:h100:8
    _pattern(r"(?P<name>.+?)[ (]+(?P<count>[0-9]{1,2}) ?(?:[x×]|-?gpus?)\)?\s*"),  # H100 (8 GPUs)
]
_LSPCI = _pattern(r"\[(?!amd|[0-9a-f]{4}(?::[0-9a-f]{4})?\])([^\]]*(?:[0-9]|titan|radeon)[^\]]*)\]")
_WRAPPING = _pattern(
    r"^\s*gpu ?[0-9]+ ?: |\(uuid:.*|\(s:[0-9,-]+\)|\(rev \w+\)|"
    r"^(gres[/:=])?gpu:|^nvidia\.com/(gpu\.product[=:])?"
)
# In order, on lower-case words with single spaces between them.
_REWRITES = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"\bgh200 (120 ?gb )?(480|120) ?gb", "gh200"),  # the CPU's memory
        (r"\bh100l\b", "h100 nvl"),
        (r"\b(h100(?: 80gb)?) mega\b", r"\1 sxm"),
        (r"\ba100d 80[qc]\b", "a100 80gb"),
        (r"\bq rtx", "quadro rtx"),
        (r"\bquadro (?=(rtx )?a[0-9])", ""),
        (r"(?<=[0-9]{4}) ?s ti\b", " ti super"),
        (r"(?<=pro 6000) s\b", " server"),
        (r"(?<=pro 6000) wk\b", " workstation"),
        (r"(?<=[0-9]{2}[678]0) ?s\b", " super"),
        (r"\bpci ?e(xpress)?( ?(gen ?)?[345]( 0)?\b)?( x16)?", " pcie "),
        (r"(?<=[0-9])(sxm|pcie|nvl)", r" \1"),
        (r"\b([av]100|h100)(16|32|40|80)(?=g|\b)", r"\1 \2"),
        (
            r"\b([av]100|h100)((?: +pcie| +sxm[0-9]?)?) +(16|32|40|80)\b(?! ?g)",
            r"\1\2 \3gb",
        ),  # Slurm's v100-32
        (r"\b([0-9]{1,3})[qc]\b", r"\1gb"),  # a virtual GPU, which is the card if it has all of its memory
    )
]
_NOISE = re.compile(
    r"\b(corporation|graphics|card|accelerator|vf|vws|grid|passive|lhr|lite hash rate|founders|fe|oc|gaming|"
    r"grace|superchip|lovelace|asus|msi|gigabyte|pny|zotac|evga|palit|gainward|sapphire|tuf|rog|"
    r"strix(?! halo)|ventus|suprim|windforce|rev a|with|r|tm)\b"
)
_MEMORY = re.compile(r"\b([0-9]{1,3}) ?g(?:i?b)?\b(?: vram)?|\b([0-9]{4,6}) ?mi?b\b")
_MEMORY_TYPE = re.compile(r"\b(?:hbm[0-9]?e?|gddr[0-9]x?)\b")
_FORM = re.compile(r"\b(?:sxm[0-9]?|hgx|nvlink|pcie|oam)\b")
_ARCHITECTURE = re.compile(r"\b(?:pascal|volta|turing|ampere|ada|hopper|blackwell)\b")
_LAPTOP = re.compile(r"laptop|mobile|notebook|macbook|embedded|\b[0-9]{3,4}m\b|(?<!6000 )(?<!well )max q")
_SHARE = re.compile(r"\bmig\b|\b[1-7]g [0-9]+ ?gb|\bshared\b|\bshard\b")
_VIRTUAL = re.compile(r"[0-9][a-z]? [0-9]{1,3}[qc]\b")
_GOOGLE = {"nvidia-tesla-a100": "A100 SXM4 40GB"}  # its 80 GB card is nvidia-a100-80gb


class Spelling(NamedTuple):
    """`model` is what is left without the other parts. A part that the name does not give is empty."""

    model: str
    memory_gb: float | None
    memory_type: str = ""
    form: str = ""  # as `Gpu.form_factor`
    architecture: str = ""
    is_laptop: bool = False
    is_share: bool = False
    is_virtual: bool = False


def split_count(name: str) -> tuple[int | None, str]:
    """`8x H100` and `gpu:h100:8` are eight of a GPU."""
    found = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTS)), None)
    if not found or not re.search("[0-9]|titan|spark", found["name"], re.IGNORECASE):
        return None, name
    if re.search(r"pci\W?e[^a-z]*x16\W*$", name, re.IGNORECASE):
        return None, name
    return int(found["count"]), found["name"].strip()


def unwrapped(name: str) -> str:
    """The name alone, from a line of `lspci` or `nvidia-smi -L`, a Slurm GRES or a Kubernetes label."""
    bracketed = _LSPCI.search(name)
    if bracketed and not _MEMORY.fullmatch(bracketed[1].lower()):
        return bracketed[1]
    name = _WRAPPING.sub("", name).strip()
    return _GOOGLE.get(name, name)


def spelling(name: str) -> Spelling:
    words = " ".join(re.findall(r"[^\W_]+", name.lower()))
    # lspci lists all the cards that share an id: 7900 XT/7900 XTX/7900M.
    is_laptop = bool(_LAPTOP.search(words)) and not re.search("/ ?[0-9]{4}", name)
    is_share, is_virtual = bool(_SHARE.search(words)), bool(_VIRTUAL.search(words))
    for pattern, meaning in _REWRITES:
        words = pattern.sub(meaning, words)
    memory = _MEMORY.search(words)
    forms = _FORM.findall(words)
    form = "PCIe" if "pcie" in forms else "OAM" if "oam" in forms else "SXM" if forms else ""
    if forms == ["nvlink"] and not re.search(r"\b([avh]100|[hb][23]00)\b(?! nvl\b)", words):
        form = ""  # a bridge between cards
    memory_type, architecture = _MEMORY_TYPE.search(words), _ARCHITECTURE.search(words)
    words = _MEMORY.sub("", words, count=1)
    for pattern in (_NOISE, _MEMORY_TYPE, _FORM, _ARCHITECTURE):
        words = pattern.sub("", words)
    return Spelling(
        " ".join(words.split()),
        (float(memory[1]) if memory[1] else int(memory[2]) / 1024) if memory else None,
        memory_type[0] if memory_type else "",
        form,
        architecture[0] if architecture else "",
        is_laptop,
        is_share,
        is_virtual,
    )
