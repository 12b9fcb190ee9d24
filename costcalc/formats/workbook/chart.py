"""The break-even chart: a native one, drawn from the live cells of the payback sheet."""

from typing import Any

from costcalc.formats.workbook.sheet import Book
from costcalc.formats.workbook.sides import Live
from costcalc.formats.workbook.styles import COLOURS, FONT, INK, MUTED, RULE

LETTERING = {"name": FONT["font_name"], "size": 9, "color": MUTED, "bold": False}


def axis(name: str, number_format: str) -> dict[str, object]:
    return {
        "name": name,
        "name_font": LETTERING,
        "num_font": LETTERING,
        "num_format": number_format,
        "min": 0,
        "line": {"color": RULE},
    }


def break_even_chart(book: Book, live: Live, break_even: str) -> Any:
    """`break_even` names the line at which renting has cost as much as owning."""
    series = [
        *(
            (heading, f"payback_{key}_month", f"payback_{key}_height", {"color": COLOURS[key], "width": 2.25})
            for key, heading, *_ in live.sides
        ),
        (break_even, "marks_even", "marks_even_height", {"color": INK, "width": 1, "dash_type": "dash"}),
        ("Horizon", "marks_horizon", "marks_height", {"color": "#9AA5B1", "width": 1}),
    ]
    chart = book.workbook.add_chart({"type": "scatter", "subtype": "straight"})
    for name, across, up, line in series:
        chart.add_series(
            {"name": name, "categories": book.spans[across], "values": book.spans[up], "line": line}
        )
    chart.set_title({"none": True})
    chart.set_x_axis(axis("Months", "General"))
    gridlines = {"visible": True, "line": {"color": "#E6EAEF", "width": 0.5}}
    chart.set_y_axis(axis(book.currency, "#,##0") | {"major_gridlines": gridlines})
    chart.set_legend({"position": "top", "font": LETTERING})
    chart.set_chartarea({"border": {"none": True}})
    return chart
