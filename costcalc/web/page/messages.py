"""Text with links in it. It stays in pieces, so that the template escapes every one."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from flask import request

from costcalc.inputs.request import Request
from costcalc.web.page.controls import Controls
from costcalc.web.page.query import AMOUNT, AMOUNT_FIELDS
from costcalc.web.page.tokens.work import HOURS, TRAFFIC, work_of

_NAME = re.compile(
    r"""(?<![\w./'-])
    ( [a-z][a-z0-9]* (?:[._-][a-z0-9]+)+  # a field, a choice or a GPU's id
    | [a-z]+(?==) | q?lora | (?<=\ in\ )gpus  # those that are one plain word
    | /v1/[a-z-]+(?=\ lists)
    | `costcalc\ [^`]+`
    ) (?![\w/])
    (?:=([\w-]+(?:[.,]\w+)*))?""",
    re.VERBOSE,
)
_VERDICT = re.compile(r"(?:^|(?<=\. ))(?:Buy|Rent|Lease|Use the API):(?= )")
_FILE_AT_COMMIT = re.compile(r"(?<![\w/])github\.com/([\w.-]+/[\w.-]+)@([0-9a-f]+):([\w./-]*\w)")
_REPOSITORY = re.compile(r"(?<![\w/.])(github\.com/[\w.-]+/[\w./-]*\w)(?:@([0-9a-f]+))?")
_ADDRESS = re.compile(
    r"https://(?:www\.)?(github\.com/([\w.-]+/[\w.-]*\w)|[a-z0-9.-]*[a-z])(?:/[^\s;]*[^\s;,.)]|/)?(?![\w@:])"
)


class Piece(NamedTuple):
    text: str
    href: str | None = None
    is_code: bool = False


def _pieces(
    text: str,
    pattern: re.Pattern[str],
    link: Callable[[re.Match[str]], Piece | None],
    verbatim: Sequence[str],
) -> list[Piece]:
    pieces, done = [], 0
    present = (words for words in verbatim if words in text)
    kept = [each.span() for words in present for each in re.finditer(re.escape(words), text)]
    for found in pattern.finditer(text):
        if not any(start <= found.start() < end for start, end in kept) and (piece := link(found)):
            pieces += [Piece(text[done : found.start()]), piece]
            done = found.end()
    return [*pieces, Piece(text[done:])]


def anchor(field: str, controls: Controls) -> str:
    return f"#{AMOUNT if field in AMOUNT_FIELDS and controls.has_amount else field}"


def _field_meant(name: str, controls: Controls) -> str | None:
    found = [name] if name in controls.fields else controls.form.meanings(name) if "_" in name else []
    return found[0] if len(found) == 1 else None


def linked(message: str, controls: Controls, setting: Callable[[str, str], str]) -> list[Piece]:
    """The API's names and codes as words: `buy.budget` leads to its box, and `buy.condition=new` sets it."""

    def link(found: re.Match[str]) -> Piece | None:
        written, value = found.groups()
        if written.startswith("`"):
            return Piece(written.strip("`"), is_code=True)
        if name := _field_meant(written, controls):
            label = controls.fields[name].label
            if value:
                return Piece(f"{label}: {controls.reading(name, value)}", setting(name, value))
            has_no_box = name in TRAFFIC.amounts and work_of(controls.query) is HOURS
            return Piece(label, None if has_no_box else anchor(name, controls))
        if value:
            field = Request.FIELDS.get(written)
            return Piece(f"{field.label}: {controls.words.get(value, value)}") if field else None
        if written.startswith("/"):
            return Piece("The API", request.script_root + written)
        if written in Request.FIELDS:  # of another question
            return Piece(Request.FIELDS[written].label)
        return Piece(controls.words[written]) if written in controls.words else None

    return _pieces(message, _NAME, link, controls.verbatim)


def around_verdict(summary: str) -> tuple[str, str, str]:
    """The text before a sentence's opening `Buy:` or the like, that word, and the rest."""
    found = _VERDICT.search(summary)
    return (summary[: found.start()], found[0], summary[found.end() :]) if found else (summary, "", "")


def plain(message: str, controls: Controls) -> str:
    """The same words, for where a link cannot stand."""
    return "".join(piece.text for piece in linked(message, controls, lambda name, value: ""))


def cited(source: str | None, verbatim: Sequence[str] = ()) -> list[Piece]:
    """An address becomes a link that reads as its host, or on GitHub as its repository."""
    addresses = _FILE_AT_COMMIT.sub(r"https://github.com/\1/blob/\2/\3", source or "")
    addresses = _REPOSITORY.sub(lambda it: f"https://{it[1]}" + f"/tree/{it[2]}" * bool(it[2]), addresses)
    return _pieces(addresses, _ADDRESS, lambda found: Piece(found[2] or found[1], found[0]), verbatim)
