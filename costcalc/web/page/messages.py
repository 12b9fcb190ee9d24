"""Text with links in it. It stays in pieces, so that the template escapes every one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from costcalc.web.page.controls import Controls
from costcalc.web.page.query import AMOUNT, AMOUNT_FIELDS

_FIELD = re.compile(r"(?<![\w./'])([a-z]+[._][a-z_]*[a-z]|[a-z]+(?==))(?:=([\w-]+(?:\.\w+)*))?")
_ADDRESS = re.compile(r"https://(?:www\.)?([a-z0-9.-]*[a-z])(?:/[^\s;]*[^\s;,.)]|/)?(?![\w@:])")


class Piece(NamedTuple):
    text: str
    href: str | None = None


def _pieces(
    text: str, pattern: re.Pattern[str], link: Callable[[re.Match[str]], Piece | None]
) -> list[Piece]:
    pieces, done = [], 0
    for found in pattern.finditer(text):
        if piece := link(found):
            pieces += [Piece(text[done : found.start()]), piece]
            done = found.end()
    return [*pieces, Piece(text[done:])]


def anchor(field: str) -> str:
    return f"#{AMOUNT if field in AMOUNT_FIELDS else field}"


def linked(message: str, controls: Controls, setting: Callable[[str, str], str]) -> list[Piece]:
    """The API's names in a message: `buy.budget` leads to its box, and `buy.condition=new` sets it."""

    def link(found: re.Match[str]) -> Piece | None:
        name, value = found.groups()
        if name not in controls.fields:
            return None
        if value:
            return Piece(
                f"{controls.fields[name].label}: {controls.reading(name, value)}", setting(name, value)
            )
        return Piece(controls.fields[name].label, anchor(name))

    return _pieces(message, _FIELD, link)


def cited(source: str | None) -> list[Piece]:
    """An https address becomes a link that reads as its host."""
    return _pieces(source or "", _ADDRESS, lambda found: Piece(found[1], found[0]))
