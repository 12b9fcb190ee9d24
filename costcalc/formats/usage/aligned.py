"""Tables lined up with spaces, as sacct, nvidia-smi dmon and amd-smi monitor print them."""

import re
from collections.abc import Callable, Iterator

from costcalc.formats.tables import cell_text
from costcalc.formats.tables.grid import Line
from costcalc.formats.tables.sniff import Sample

# One cell: `92 %`, `0.3/ 192.0 GB`, `2026-01-31 14:00:00`, or any word.
_CELL = re.compile(
    r"[0-9]{4}[-/][0-9/-]{5} [0-9:.]{5,}"
    r"|(?:\S{1,20}/ +)?\S+(?: (?:%|W|°?C|[MG]Hz|[KMG]i?[Bb](?:/s)?|\[\S+\])(?!\S))?"
)
_UNITS_LINE = re.compile(r"#\s*(YYYYMMDD|HH:MM:SS|Idx)\b")


def fixed_width(sample: Sample) -> Sample | None:
    """sacct without --parsable2 rules off its header with dashes, which show where the columns are."""
    texts = (cell_text(cells[0]) for _, cells in sample.top if len(cells) == 1)
    rule = next((text for text in texts if re.fullmatch(r"-+( -+){2,200} *", text)), None)
    if rule is None:
        return None
    spans = [slice(*dashes.span()) for dashes in re.finditer("-+", rule)]
    return _cut(sample, lambda text: [] if text == rule else [text[span].strip() for span in spans])


def spaced(sample: Sample) -> Sample | None:
    return _cut(
        sample, lambda text: [] if _UNITS_LINE.match(text) else _CELL.findall(text.lstrip("#")[:5000])
    )


def _cut(sample: Sample, split: Callable[[str], list[str]]) -> Sample | None:
    if sample.grid.dialect.separator != ";":  # the one split that is always tried, and that spares AllocTRES
        return None

    def cut(lines: Iterator[Line]) -> Iterator[Line]:
        for line, cells in lines:
            if parts := split(";".join(map(cell_text, cells))):
                yield line, [*parts]

    grid = sample.grid._replace(lines=lambda: cut(sample.grid.lines()), text=None)
    return Sample(grid, list(cut(iter(sample.top))))
