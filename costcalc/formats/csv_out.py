"""CSV that a spreadsheet opens safely: numbers are numbers, and text is never a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Integral, Real

from costcalc.formats.numbers import POINT, format_number

_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r" *[-+][$€£]?[.,]?[0-9][0-9.,' \u00a0\u202f]*+(?:[eE][-+]?[0-9]+)? *+[%$€£]? *")


def write_csv(
    header: Iterable[object],
    rows: Iterable[Iterable[object]],
    *,
    separator: str = ",",
    decimal: str | None = POINT,
    bom: bool = True,
) -> bytes:
    """The table in UTF-8. Excel needs the byte-order mark to read it as such."""
    out = io.BytesIO()
    text = io.TextIOWrapper(out, encoding="utf-8-sig" if bom else "utf-8", errors="replace", newline="")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow([cell_text(name, decimal) for name in header])
    writer.writerows(["" if value is None else cell_text(value, decimal) for value in row] for row in rows)
    text.flush()
    return out.getvalue()


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run."""
    return "'" + text if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def cell_text(value: object, decimal: str | None) -> str:
    if isinstance(value, float):  # the commonest first; the abstract kinds are slow to test for
        return format_number(value, decimal) if math.isfinite(value) else ""
    if isinstance(value, str):
        return defuse(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Integral):
        return str(value)
    if isinstance(value, Real | Decimal):
        return cell_text(float(value), decimal)
    return defuse(str(value))
