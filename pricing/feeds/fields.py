"""Strict readers for the fields of a reply. What they cannot understand they refuse, never guess."""

import datetime
import json
import math
from typing import Any

MOST_GPUS = 128
_NO_PRICE = (None, "", "N/A")


class FeedError(Exception):
    """A reply, or the lack of one, cannot be used. The message never holds a URL, which may hold a key."""

    def __init__(self, message: str) -> None:
        # A field's name can come from the reply, and the message goes to a terminal and a manifest.
        super().__init__("".join(each if each.isprintable() else "?" for each in message[:300]))


class NotFound(FeedError):
    """The host has no such document."""


class BadField(FeedError):
    """A field is missing or of the wrong kind. In a row, it costs that row alone."""


class LeftOut(Exception):
    """A row is understood, but is no offer. Its arguments are the reason and, if it has one, its name."""


def parse_json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        what = "a web page" if body.lstrip().startswith(b"<") else "cut off or malformed"
        raise FeedError(f"the reply is not JSON ({what})") from None


def value(row: Any, name: str) -> Any:
    if not isinstance(row, dict) or name not in row:
        raise BadField(f"the field {name} is missing")
    return row[name]


def _of_kind(row: Any, name: str, kind: type, shown: str) -> Any:
    found = value(row, name)
    if not isinstance(found, kind):
        raise BadField(f"the field {name} is not {shown}")
    return found


def items(row: Any, name: str) -> list[Any]:
    return list(_of_kind(row, name, list, "a list"))


def members(row: Any, name: str) -> dict[str, Any]:
    return dict(_of_kind(row, name, dict, "an object"))


def flag(row: Any, name: str) -> bool:
    return bool(_of_kind(row, name, bool, "true or false"))


def text(row: Any, name: str) -> str:
    found: str = _of_kind(row, name, str, "text").strip()
    if len(found) > 300 or not found.isprintable():
        raise BadField(f"the field {name} is not a line of text")
    return found


def label(row: Any, name: str) -> str:
    """Text that tells one offer from another, and so cannot be empty."""
    if not (found := text(row, name)):
        raise BadField(f"the field {name} is empty")
    return found


def number(row: Any, name: str) -> float:
    """A number from 0 up, which several feeds send as text."""
    found = value(row, name)
    try:
        amount = math.nan if isinstance(found, bool) else float(found)
    except (TypeError, ValueError, OverflowError):
        amount = math.nan
    if not 0 <= amount < 1e15:
        raise BadField(f"the field {name} is not a number of 0 or more")
    return amount


def has_price(row: Any, name: str) -> bool:
    return value(row, name) not in _NO_PRICE and number(row, name) > 0


def price(row: Any, name: str) -> float:
    if not has_price(row, name):
        raise LeftOut("no price")
    return number(row, name)


def gpu_count(row: Any, name: str) -> int:
    count = number(row, name)
    if count > MOST_GPUS:
        raise BadField(f"the field {name} is not a count of GPUs")
    if count < 1 or not count.is_integer():
        raise LeftOut("no whole GPU")
    return int(count)


def term_months(row: Any, name: str, months_each: int = 1) -> int:
    months = number(row, name) * months_each
    if not (1 <= months <= 120 and months.is_integer()):
        raise LeftOut("no term in whole months")
    return int(months)


def date(row: Any, name: str) -> datetime.date:
    """The day of an ISO date or time."""
    try:
        return datetime.date.fromisoformat(text(row, name)[:10])
    except ValueError:
        raise BadField(f"the field {name} is not a date") from None


def past_date(row: Any, name: str, today: datetime.date) -> datetime.date:
    """A date from the future would outrank every later price."""
    day = date(row, name)
    if (day - today).days > 1:  # One day may be a time zone.
        raise BadField(f"the field {name} lies in the future")
    return min(day, today)
