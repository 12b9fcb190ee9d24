"""The rows that a bill has twice, because exports that overlap were joined."""

import re
from typing import Any

import numpy as np
import pandas as pd

from costcalc.formats.tables import Cell, cell_text
from costcalc.formats.usage.rows import Chunk
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.values import is_missing

_SAME_THING = ["start", "end", "thing"]
SAME_ROW = [*_SAME_THING, "hours", "cost"]
_POOL = re.compile("scalesets|workspaces|batchaccounts", re.IGNORECASE)


def identities(scan: Scan, chunk: Chunk) -> dict[str, Any]:
    """What each row is for, and whether that is a single machine."""

    def is_machine(*cells: Cell) -> bool:
        return not all(map(is_missing, cells)) and not any(_POOL.search(cell_text(cell)) for cell in cells)

    uses = ("charge", "charge_for", "details", "place", "resource")
    columns = [column for use in uses for column in scan.columns.get(use, [])]
    return {
        "line": chunk.lines,
        "thing": chunk.each(lambda *cells: hash(cells), columns, np.int64, chunk.kept),
        "is_machine": chunk.each(is_machine, scan.columns.get("resource", []), bool, chunk.kept),
    }


def without_repeats(scan: Scan, rows: pd.DataFrame) -> pd.DataFrame:
    """An overlap lies across a second header, or repeats all rows of an hour. A correction is no overlap."""
    part = pd.Series(np.searchsorted(scan.seams, rows["line"]))
    same = rows.groupby([*SAME_ROW, "credit", *rows.columns.intersection(["credit_type"])]).ngroup()
    thing = rows.groupby(_SAME_THING).ngroup()
    in_one_part = same.duplicated(keep=False).groupby(rows["start"]).transform("all") & same.duplicated()
    corrected = (rows["hours"] < 0).groupby(thing).transform("any")
    repeated = (part > part.groupby(same).transform("min")) | (in_one_part & ~corrected)
    certain = repeated & rows["is_machine"]
    certain |= repeated & (rows["hours"] == 0) & bool(certain.any())  # a fee or a discount names no machine
    doubtful = (repeated | (part > part.groupby(thing).transform("min"))) & ~certain & (rows["hours"] > 0)
    messages = [
        f"{found.sum():,} of the GPU rows, from row {rows['line'][found].min()}, with "
        f"{(rows['hours'] * rows['gpus'])[found].sum():,.0f} GPU-hours, {what}"
        for found, what in (
            (certain, "repeat earlier ones for the same machine and time, so those were counted once."),
            (
                doubtful,
                "are for the same time and kind of use as earlier ones. They may be other machines, and are "
                "counted. If you joined exports that overlap, cut the overlap out.",
            ),
        )
        if found.any()
    ]
    if messages:
        scan.note("usage_rows_repeated", " ".join(messages))
    scan.count("duplicate", rows["line"][certain])
    return rows.drop(index=rows.index[certain.to_numpy()])
