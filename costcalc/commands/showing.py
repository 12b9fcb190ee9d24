"""Answers on a terminal. Text is never read as markup: names can come from users and feeds."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from costcalc.inputs import wording
from costcalc.inputs.notes import Json


def say(text: str, style: str = "") -> None:
    Console().print(Text(text, style))


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: int = 1) -> None:
    """The first `text_columns` are aligned left, and the rest, figures, right."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for position, title in enumerate(header):
        table.add_column(Text(title), justify="left" if position < text_columns else "right", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print("", table, "")


def show_filled(rows: list[dict[str, str]], text_columns: int = 1) -> None:
    """Rows by their headings, without the columns that are empty throughout."""
    header = [title for title in rows[0] if any(row[title] for row in rows)]
    show_table(header, [[row[title] for title in header] for row in rows], text_columns=text_columns)


def show_columns(answer: Json, columns: dict[str, dict[str, str]]) -> None:
    """Cells by their heading and their row's label, without the rows that are empty throughout."""
    last = {"Tax": 1, "Total": 2, "Per GPU-hour": 3, "Per reference GPU-hour": 3, "Per million tokens": 4}
    labels = dict.fromkeys(label for column in columns.values() for label in column)
    rows = [
        (label, *(column.get(label, "") for column in columns.values()))
        for label in sorted(labels, key=lambda label: last.get(label, 0))
    ]
    show_table((wording.months(answer["horizon_months"]), *columns), [row for row in rows if any(row[1:])])


def money_cell(answer: Json, amount: float | None, decimals: int = 0) -> str:
    return "" if amount is None else wording.money(amount, answer["currency"], decimals)


def setup_cell(side: Json) -> str:
    return f"{side['gpu_count']:,} × {side['gpu_name'] or 'GPU'}"


def total_rows(answer: Json, side: Json) -> dict[str, str]:
    """Its cost lines and their total, by label."""
    lines = {wording.label(line): money_cell(answer, cost or None) for line, cost in side["costs"].items()}
    return lines | {"Total": money_cell(answer, side["total"])}


def _value(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, float):
        return f"{value:,.2f}".removesuffix(".00") if abs(value) >= 100 else f"{value:.4g}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def show_notes(answer: Json, *, assumptions: bool) -> None:
    """The warnings and the catalog, and the assumptions with their sources if they are asked for."""
    if assumptions:
        rows = [
            (each["field"], _value(each["value"]), each["origin"], each["date"] or "", each["source"] or "")
            for each in answer["assumptions"]
        ]
        show_table(("Assumed", "Value", "Origin", "Date", "Source"), rows, text_columns=5)
    for warning in answer["warnings"]:
        if warning["message"] not in answer.get("summary", ""):
            say(f"Warning: {warning['message']}", "yellow")
    say(f"Prices of {answer['catalog']['date']} (catalog={answer['catalog']['id']}).", "dim")
