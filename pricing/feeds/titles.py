"""Whether a listing's title offers one working card of a given model, and nothing else."""

import re
from collections.abc import Sequence

from pricing.gpus import Gpu

_MODEL = re.compile(r"[a-z]{1,2}\d{1,4}[a-z]?|\d{3}0")
_SIZE = re.compile(r"\d{1,3}gb")
# These make another card of any model. Words such as "pro" do so only where the catalog has that card.
_VARIANTS = frozenset(("ti", "super", "xt", "xtx", "gre", "d", "sxm", "sff"))
_SISTER_VARIANTS = frozenset(("pro", "ada", "max", "server", "nvl"))
_NOT_ONE_CARD = re.compile(
    r"""\b(
        (for|fur|für|pour|per|para)\ (nvidia|geforce|tesla|rtx|gtx|amd|radeon|asus|msi|gigabyte|evga|zotac)
        |shroud|adapter|attachment|mounting|backplate|water\ ?block|heatsink|bridge|riser|replacement
        |(fan|cooling|cooler)\ kit|(box|bracket|cooler|fan|pcb|board)\ only|only\ box|empty|nur\ ovp|leer\w*
        |parts|repair|as\ is|untested|faulty|broken|not\ working|no\ (core|chip|gpu|vram|display)
        |defe[ck]t\w*|bastler|hs|pi[eè]ces|guast[ao]|non\ funzionante|ricambi|averiad[ao]|piezas
        |laptop|notebook|mobile|mxm|egpu|gaming\ pc|ryzen|xeon|threadripper|i[579]|ssd|bundle
        |lot|pair|set\ of|([2-9]|\d\d)\ ?pcs|engineering\ sample|es|qs|modded
    )\b
    |^([2-9]|\d\d)\ ?x\b""",
    re.VERBOSE,
)


def _words(text: str) -> list[str]:
    text = re.sub(r"\b(rtx|gtx|rx)(?=\w)", r"\1 ", text.lower())
    text = re.sub(r"(?<=\d{4})(ti|super|xtx|xt|d)\b", r" \1", text)
    text = re.sub(r"\bo?(\d{1,3}) ?g[bo]?\b", r"\1gb", text)
    return re.findall(r"[^\W_]+", re.sub(r"sxm\d", "sxm", text).replace("maxq", "max q"))


def model_of(gpu: Gpu) -> str:
    """The word that every title has, such as `4090` or `a100`; empty for a card that has none."""
    return next((word for word in gpu.id.split("-") if _MODEL.fullmatch(word)), "")


def search_words(gpu: Gpu) -> str:
    words = [word for word in gpu.id.split("-") if word != "pcie" and not _SIZE.fullmatch(word)]
    return " ".join([gpu.vendor, *words] if gpu.segment == "datacenter" else words)


class TitleFilter:
    def __init__(self, gpu: Gpu, gpus: Sequence[Gpu]) -> None:
        self._model, self._size = model_of(gpu), f"{gpu.vram_gb:g}gb"
        self._other_models = {model_of(other) for other in gpus} - {self._model}
        sisters = {word for other in gpus if model_of(other) == self._model for word in other.id.split("-")}
        self._telling = _VARIANTS | (_SISTER_VARIANTS & sisters)
        self._variant = self._telling.intersection(gpu.id.split("-"))
        self._needs_size = gpu.id.endswith(self._size)  # It was also sold with other memory.

    def accepts(self, title: str) -> bool:
        in_order = _words(title)
        words = set(in_order)
        sizes = set(filter(_SIZE.fullmatch, words))
        return (
            self._model in words
            and not words & self._other_models
            and words & self._telling == self._variant
            and (sizes == {self._size} or not (sizes or self._needs_size))
            and not _NOT_ONE_CARD.search(" ".join(in_order))
        )
