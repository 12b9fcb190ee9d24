"""Sheets with one column a quote."""

from collections.abc import Callable, Sequence

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.quotes.traced import LiveQuote
from costcalc.formats.workbook.sheet import Book, Sheet

LABEL_WIDTH, QUOTE_WIDTH = 34, 19


class Columns(Sheet):
    """Written from the top down. `row` is the next free one."""

    def __init__(self, book: Book, name: str, quotes: Sequence[LiveQuote], least_columns: int = 1) -> None:
        super().__init__(book, name, [LABEL_WIDTH, *[QUOTE_WIDTH] * max(len(quotes), least_columns)])
        self.quotes, self.row = quotes, 3

    def names(self) -> None:
        self.texts("Quote", lambda quote: quote.item["name"], "heading")
        self.page.freeze_panes(self.row, 1)
        self.page.repeat_columns(0)

    def section(self, heading: str) -> None:
        self.make_room(self.row, 24)
        for column in range(len(self.quotes) + 1):
            self.put(self.row, column, "" if column else heading, "section")
        self.row += 1

    def texts(self, label: str, text_of: Callable[[LiveQuote], str], look: str = "row") -> None:
        self.put(self.row, 0, label, look)
        for column, quote in enumerate(self.quotes, 1):
            self.put(self.row, column, text_of(quote), f"{look} plain wrap")
        self.row += 1

    def figures(self, label: str, figure_of: Callable[[LiveQuote], Figure | None], look: str = "row") -> None:
        """A figure without a name gets none."""
        self.put(self.row, 0, label, look)
        for column, quote in enumerate(self.quotes, 1):
            if (figure := figure_of(quote)) is None:
                self.put(self.row, column, None, look)
            elif figure.name:
                self.figure(self.row, column, figure, look)
            else:
                self.formula(self.row, column, figure.formula, f"{figure.style} {look}")
        self.row += 1
