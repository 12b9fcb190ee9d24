"""Quotes side by side, as a workbook of live formulas for the meeting that decides."""

from costcalc.formats.workbook.quotes.write import write_quotes

__all__ = ["write_quotes"]
