"""The break-even chart: a native one, drawn from the live cells of the payback sheet."""

from typing import Any

from costcalc.formats.workbook.sheet import Book
from costcalc.formats.workbook.styles import FONT, INK, MUTED, OWN, RENT, RULE

LETTERING = {"name": FONT["font_name"], "size": 9, "color": MUTED, "bold": False}
_SERIES: tuple[tuple[str, str, str, dict[str, object]], ...] = (
    ("Owning", "payback_buy_month", "payback_buy_height", {"color": OWN, "width": 2.25}),
    ("Renting", "payback_rent_month", "payback_rent_height", {"color": RENT, "width": 2.25}),
    ("Break-even", "marks_even", "marks_even_height", {"color": INK, "width": 1, "dash_type": "dash"}),
    ("Horizon", "marks_horizon", "marks_height", {"color": "#9AA5B1", "width": 1}),
)


def axis(name: str, number_format: str) -> dict[str, object]:
    return {
        "name": name,
        "name_font": LETTERING,
        "num_font": LETTERING,
        "num_format": number_format,
        "min": 0,
        "line": {"color": RULE},
    }


def break_even_chart(book: Book) -> Any:
    chart = book.workbook.add_chart({"type": "scatter", "subtype": "straight"})
    for name, across, up, line in _SERIES:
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
