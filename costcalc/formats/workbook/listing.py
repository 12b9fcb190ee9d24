"""Tables of the answer's own figures, which need the catalog or random draws and so cannot be live."""

from collections.abc import Sequence
from typing import NamedTuple

from costcalc.formats.workbook.sheet import Sheet
from costcalc.formats.workbook.styles import CHANGED
from costcalc.inputs.notes import Json

FIRST_ROW = 4


class Listed(NamedTuple):
    heading: str
    key: str
    style: str = "indent wrap"
    across: int = 1


def write_notice(sheet: Sheet) -> None:
    stale = "Inputs were changed. This sheet does not follow them: ask again to bring it up to date."
    fresh = "These figures are the answer's, and do not follow the inputs."
    sheet.formula(2, 0, f'=IF(changed_inputs>0,"{stale}","{fresh}")', "note", 6)
    sheet.highlight((2, 0, 2, 5), "=changed_inputs>0", CHANGED)


def write_listing(
    sheet: Sheet, top: int, columns: Sequence[Listed], items: Sequence[Json], first_look: str = ""
) -> int:
    """Gives the row at which the next section can start."""
    position = 0
    for heading, key, style, across in columns:
        sheet.put(top, position, heading, f"{style} heading wrap", across)
        for index, item in enumerate(items):
            look = "row" if index else f"row {first_look}"
            sheet.put(top + 1 + index, position, item[key], f"{style} {look}", across)
        position += across
    return top + len(items) + 2
