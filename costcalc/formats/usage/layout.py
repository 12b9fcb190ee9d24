"""Finding a log's columns: from its header, from the user, or from what its cells look like."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from costcalc.errors import Refusal
from costcalc.formats.dates import is_time
from costcalc.formats.numbers import quoted
from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.tables.grid import Grid, Line
from costcalc.formats.tables.sniff import Header, Sample, headers, samples
from costcalc.formats.usage.aligned import fixed_width, spaced
from costcalc.formats.usage.clock import counted_in, is_time_of_day
from costcalc.formats.usage.names import roles_of
from costcalc.formats.usage.plan import Plan, plan_for
from costcalc.formats.usage.values import NOT_YET
from costcalc.inputs.usage import Note

_NEEDED = "timestamp and gpus_in_use; start, end and gpus; or timestamp, index and utilization.gpu"
_COMPLETE = 100  # outscores any count of names
_SMI_TIME = re.compile(r"[0-9/]{10} [0-9:]{8}\.[0-9]{3}")  # beside it, a bare number is no count of GPUs
_LOOKS = {
    "percent": r"[0-9.,]+\s*%",
    "uuid": r"(GPU|MIG)-[-0-9a-f]+|[0-9A-Fa-f]{4,8}:[0-9A-Fa-f]{2}:[0-9A-Fa-f]{2}\.[0-9]",
    "tres": r"(\S+,)?(cpu|billing|gres/gpu\S*)=\S+",
    "number": r"[0-9][0-9.,]*",
    "job": r"[0-9]+([_+][-0-9\[\],%]+)?(\.\w+)?",
}


class Layout(NamedTuple):
    grid: Grid
    plan: Plan
    names: list[str]
    header: list[str] | None  # as the file has it
    first_line: int
    width: int
    notes: tuple[Note, ...] = ()
    unit_s: float = 0  # where times are counted from the start, the seconds in their unit
    time_of_day: bool = False  # whether times lack their date


def find_layout(file: BinaryIO, columns: Sequence[str] | None) -> Layout:
    found = samples(file, "usage")
    found = list(filter(None, map(fixed_width, found))) or found
    lined_up = [sample for sample in map(spaced, found) if sample and sample.top]
    if columns:
        return _as_told(found + lined_up, [name.strip() for name in columns])
    ranked = headers(found, _score)
    named = [header for header in ranked if header.score >= _COMPLETE] or [
        header for header in headers(lined_up, _score) if header.score >= _COMPLETE and _lines_up(header)
    ]
    for best in (named or ranked)[:1]:  # its rows may show what a vague name such as `value` means
        names = _texts(best.cells)
        if layout := _layout(best.sample, names, names, best.line + 1, len(names)):
            return _naming_other_sheets(layout, named[1:])
    # A header that is not understood may say that the column is watts, so only a log with none is guessed.
    for sample in found:
        if layout := _recognised(sample):
            return layout
    line, cells = (ranked[0].line, ranked[0].cells) if ranked else max((s.top[0] for s in found), key=_width)
    if re.match(r"#\s*gpu\s", cell_text(cells[0])):
        raise Refusal.of("usage", "The log has no times. Run nvidia-smi dmon with -o DT.")
    raise Refusal.of(
        "usage_columns",
        f"Row {line} ({_shown(cells)}) does not say which columns to read. "
        f"A log needs {_NEEDED}. Put those names in a header, or list the columns in order in "
        "usage_columns, with - for each one to ignore. A bill must be the detailed export, not a summary.",
    )


def _layout(
    sample: Sample, names: list[str], header: list[str] | None, first_line: int, width: int
) -> Layout | None:
    rows = [row for line, cells in sample.top if line >= first_line and (row := _texts(cells)) != header]
    plan = plan_for(names, rows)
    if plan is None:
        return None
    unit_s, notes = counted_in(plan, names, rows)
    if time_of_day := is_time_of_day(plan, rows):
        message = "The times have no date. The rows were taken to be in order, with no whole day left out."
        notes.append(Note("usage_dates_missing", message))
    return Layout(sample.grid, plan, names, header, first_line, width, tuple(notes), unit_s, time_of_day)


def _lines_up(header: Header) -> bool:
    """Spaces part columns only if rows have as many as the header: a name with a space would shift them."""
    return bool(header.below) and _usual_width(header.below) == len(header.cells)


def _texts(cells: list[Cell]) -> list[str]:
    return [cell_text(cell).strip() for cell in cells]


def _shown(cells: list[Cell]) -> str:
    return ", ".join(map(quoted, _texts(cells[:12])))


def _width(line: Line) -> int:
    return len(line[1])


def _score(cells: list[Cell]) -> int:
    names = [
        "?" if name[:4].isdigit() else name for name in _texts(cells)
    ]  # spares looking up a row's values
    return len(roles_of(names)) + (_COMPLETE if plan_for(names) else 0)


def _naming_other_sheets(best: Layout, rivals: list[Header]) -> Layout:
    others = [quoted(name) for header in rivals if (name := header.sample.grid.sheet)]
    if not others:
        return best
    message = (
        f"Only the sheet {quoted(str(best.grid.sheet))} was read, not {', '.join(others)}. "
        "Put all rows on one sheet to count them."
    )
    return best._replace(notes=(*best.notes, Note("usage_other_sheets", message)))


def _as_told(found: list[Sample], names: list[str]) -> Layout:
    plan = plan_for(names)
    unclear = Refusal.of("usage_columns", f"These columns are not enough, or not clear. Name {_NEEDED}.")
    if plan is None:
        raise unclear
    when = plan.columns["when"][0]
    last = max(max(columns) for columns in plan.columns.values())

    def is_row(cells: list[Cell]) -> bool:
        text = cell_text(cells[when]).strip() if len(cells) > last else "?"
        return (
            is_time(text)
            or bool(re.fullmatch("[0-9][0-9.,:]*", text))
            or (bool(text) and text.lower() in NOT_YET)
        )

    sample = max(found, key=lambda sample: sum(is_row(cells) for _, cells in sample.top))
    rows = [line for line in sample.top if is_row(line[1])]
    if not rows:
        line, cells = max((line for sample in found for line in sample.top), key=_width)
        raise Refusal.of(
            "usage_columns",
            f"It names {len(names)} columns, with a time in column {when + 1}, but no row fits: "
            f"row {line} has {_shown(cells)}. List the columns in the file's order.",
        )
    above = [cells for line, cells in sample.top if line < rows[0][0] and len(cells) > last]
    width = max(len(names), len(above[-1]) if above else _usual_width(rows))
    if layout := _layout(sample, names, _texts(above[-1]) if above else None, rows[0][0], width):
        return layout
    raise unclear


def _usual_width(lines: list[Line]) -> int:
    return Counter(map(_width, lines)).most_common(1)[0][0]


def _recognised(sample: Sample) -> Layout | None:
    dated = [(line, cells) for line, cells in sample.top if "time" in map(_look, _texts(cells))]
    if not dated:
        return None
    width = _usual_width(dated)
    rows = [(line, _texts(cells)) for line, cells in dated if len(cells) == width]
    above = [cells for line, cells in sample.top if line < rows[0][0]]
    if any(sum(map(bool, _texts(cells))) >= sum(map(bool, rows[0][1])) for cells in above):
        return None
    names = _guess_names(list(zip(*(cells for _, cells in rows), strict=True)))
    layout = _layout(sample, names, None, rows[0][0], width)
    message = (
        f"The log has no header. Its columns were taken as {','.join(names)}; if not, set usage_columns."
    )
    return layout and layout._replace(notes=(*layout.notes, Note("usage_columns_assumed", message)))


def _look(text: str) -> str:
    if not text or text.lower() in NOT_YET:
        return ""
    if is_time(text) and not re.fullmatch(r"[0-9]{1,9}([.,][0-9]*)?", text):  # those could be job numbers
        return "time"
    return next((look for look, pattern in _LOOKS.items() if re.fullmatch(pattern, text[:300])), "text")


def _usual_look(cells: tuple[str, ...]) -> str:
    looks = Counter(filter(None, map(_look, cells)))
    return looks.most_common(1)[0][0] if looks else ""


def _guess_names(columns: list[tuple[str, ...]]) -> list[str]:
    looks = [_usual_look(cells) for cells in columns]
    at = {look: [column for column, own in enumerate(looks) if own == look] for look in [*_LOOKS, "time"]}
    times, filled = at["time"], sum(map(bool, looks))
    names: dict[int, str] = {}
    # Open XDMoD's export has Submit, Eligible, Start and End side by side, and ReqTRES before AllocTRES.
    xdmod = len(times) == 4 and times[3] - times[0] == 3 and len(at["tres"]) in (1, 2)
    if (xdmod or (len(times) == 2 and len(at["tres"]) == 1)) and looks[0] in ("number", "job"):
        names = {0: "JobID", times[-2]: "Start", times[-1]: "End", at["tres"][-1]: "AllocTRES"}
    elif len(times) == 2 and len(at["number"]) == 1 and filled == 3:
        names = {times[0]: "start", times[1]: "end", at["number"][0]: "gpus"}
    elif len(times) == 1 and at["percent"]:
        names = {times[0]: "timestamp", at["percent"][0]: "utilization.gpu"}
        indexes = [column for column in at["number"] if column < at["percent"][0] and "0" in columns[column]]
        names |= {at["uuid"][0]: "uuid"} if at["uuid"] else dict.fromkeys(indexes[:1], "index")
    elif len(times) == len(at["number"]) == 1 and filled == 2 and not _SMI_TIME.match(columns[times[0]][0]):
        names = {times[0]: "timestamp", at["number"][0]: "gpus_in_use"}
    return [names.get(column, "-") for column in range(len(columns))]
