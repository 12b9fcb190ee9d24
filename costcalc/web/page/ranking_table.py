"""The order of the rankings table. Sorted here, it needs no JavaScript and is kept in the URL."""

from costcalc.errors import Refusal
from costcalc.formats.cells import value_at
from costcalc.inputs.notes import Json
from costcalc.web.page.query import SORT
from pricing.names import one_of

_COLUMNS = (
    "rank",
    "gpu_name",
    "vram_gb",
    "relative_speed",
    "price",
    "buy.power_w",
    "buy.total",
    "buy.owning_total",
    "buy.overflow_total",
)


def refuse_unknown_order(order: str, has_table: bool) -> None:
    if not has_table:
        raise Refusal.of(SORT, "Only the rankings can be sorted. Leave it out.")
    if order.removeprefix("-") not in _COLUMNS:
        raise Refusal.of(SORT, f"Sort by {one_of(_COLUMNS)}, with a minus before it for the highest first.")


def in_order(items: list[Json], order: str) -> list[Json]:
    """An unknown figure comes last either way."""
    column = order.removeprefix("-")
    known = [item for item in items if value_at(item, column) is not None]
    known.sort(key=lambda item: value_at(item, column), reverse=order.startswith("-"))
    return known + [item for item in items if value_at(item, column) is None]
