"""Should I buy GPUs or rent them?

Each function takes a request nested as its route's JSON is, gives the same answer, and raises `Refusal`.
They import what they need when called, so that the command line starts at once.
"""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO

from costcalc.errors import Refusal

if TYPE_CHECKING:
    import pandas

__all__ = [
    "Refusal",
    "batch",
    "compare",
    "fleet",
    "memory",
    "power_limit",
    "quotes",
    "rankings",
    "throughput",
    "upgrade",
]
__version__ = "0.1.0"


def compare(request: dict[str, Any]) -> dict[str, Any]:
    """Buy or rent, as `POST /v1/compare`."""
    from costcalc.api.compare import COMPARE

    return COMPARE.ask(request)


def batch(
    frame: "pandas.DataFrame",
    defaults: Mapping[str, Any] | None = None,
    *,
    keep: str | Sequence[str] = (),
    decimal: str | None = None,
) -> "pandas.DataFrame":
    """A copy of a frame with one question a row, with the result columns of `POST /v1/batch` after its own.

    `defaults` hold for rows that leave them empty. `keep` names columns that are yours, though like a field.
    A bad row gets its `error`; only a bad header or argument raises.
    """
    from costcalc.api.batch import answer_frame

    return answer_frame(frame, defaults or {}, keep, decimal)


def fleet(
    request: dict[str, Any],
    log: "str | os.PathLike[str] | bytes | BinaryIO | pandas.DataFrame | pandas.Series[Any] | None" = None,
    *,
    decimal: str | None = None,
) -> dict[str, Any]:
    """How many GPUs to own, as `POST /v1/fleet`: from the request's `usage` list, or a log or its path.

    A DataFrame has the columns of any log. A Series counts the GPUs in use, by its index or hour by hour.
    """
    from costcalc.api.fleet import FLEET, answer_frame, answer_log

    if log is None and isinstance(request, dict) and hasattr(request.get("usage"), "to_csv"):
        request, log = {name: value for name, value in request.items() if name != "usage"}, request["usage"]
    if log is None:
        return FLEET.ask(request)
    if not isinstance(log, str | os.PathLike):
        answer = answer_frame if hasattr(log, "to_csv") else answer_log
        return answer(FLEET.form.load(request), log, decimal)  # type: ignore[arg-type]
    with open(log, "rb") as file:
        return fleet(request, file, decimal=decimal)


def quotes(
    request: dict[str, Any],
    file: str | os.PathLike[str] | bytes | BinaryIO | None = None,
    *,
    decimal: str | None = None,
) -> dict[str, Any]:
    """Quotes ranked, as `POST /v1/quotes`: from the request's `quotes` list, or a file or its path."""
    from costcalc.api.quotes import rank_file, rank_list

    if file is None:
        return rank_list(request).answer
    if not isinstance(file, str | os.PathLike):
        return rank_file(file, request, decimal=decimal).answer
    with open(file, "rb") as opened:
        return quotes(request, opened, decimal=decimal)


def upgrade(request: dict[str, Any]) -> dict[str, Any]:
    """Keep or replace the GPUs already owned, as `POST /v1/upgrade`."""
    from costcalc.api.upgrade import UPGRADE

    return UPGRADE.ask(request)


def rankings(request: dict[str, Any]) -> dict[str, Any]:
    """GPUs ranked by speed per price, cost, rent or power, as `POST /v1/rankings`."""
    from costcalc.api.rankings import RANKINGS

    return RANKINGS.ask(request)


def memory(request: dict[str, Any]) -> dict[str, Any]:
    """The memory that a model needs, and the setups that hold it, as `POST /v1/memory`."""
    from costcalc.api.memory import MEMORY

    return MEMORY.ask(request)


def throughput(request: dict[str, Any]) -> dict[str, Any]:
    """How fast one setup serves or trains a model, as `POST /v1/throughput`."""
    from costcalc.api.throughput import THROUGHPUT

    return THROUGHPUT.ask(request)


def power_limit(request: dict[str, Any]) -> dict[str, Any]:
    """Speed, power and cost over a card's power limits, as `POST /v1/power-limit`."""
    from costcalc.api.power_limit import POWER_LIMIT

    return POWER_LIMIT.ask(request)
