"""Answers on a terminal. Text is never read as markup: names can come from users and feeds."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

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


def _value(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, float):
        return f"{value:,.2f}".removesuffix(".00") if abs(value) >= 100 else f"{value:.4g}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def show_notes(answer: Json, *, assumptions: bool = False) -> None:
    """The warnings and the catalog, and the assumptions with their sources if they are asked for."""
    if assumptions:
        rows = [
            (each["field"], _value(each["value"]), each["origin"], each["date"] or "", each["source"] or "")
            for each in answer["assumptions"]
        ]
        show_table(("Assumed", "Value", "Origin", "Date", "Source"), rows, text_columns=5)
    for warning in answer["warnings"]:
        say(f"Warning: {warning['message']}", "yellow")
    say(f"Prices of {answer['catalog']['date']} (catalog={answer['catalog']['id']}).", "dim")
