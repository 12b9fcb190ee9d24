"""From a request to the page of quotes, or to their download."""

import functools
import json
import shlex
from collections.abc import Callable
from typing import BinaryIO, cast
from urllib.parse import parse_qsl

from flask import Flask, request, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from costcalc.api.question import XLSX
from costcalc.api.quotes import QUOTES, for_tables
from costcalc.errors import FieldError, Refusal
from costcalc.schemas.quotes import FORM
from costcalc.web.access import require_token
from costcalc.web.outgoing import as_csv, respond
from costcalc.web.page.edits import Edit
from costcalc.web.page.links import Links
from costcalc.web.page.query import BEFORE, SHOWN, check, read_query, with_query
from costcalc.web.page.quotes.changes import Change, in_another_currency, pressed, uploading
from costcalc.web.page.quotes.controls import QuoteControls, beside_its_box, to_its_boxes
from costcalc.web.page.quotes.listed import EXAMPLE, FILE, WHOLE_FORM, Listed
from costcalc.web.page.views import QUOTES_VIEW, Shown

# Names that only the page's own form sends.
_BUTTON, _SIDE = "press", "side:"
_MOST_ERRORS = 60


class QuoteLinks(Links):
    """The API takes quotes only in a body, so a link cannot lead there."""

    def download(self, suffix: str) -> str:
        return with_query(url_for(f"{self.view.endpoint}_{suffix}"), self.query)

    def curl(self) -> str:
        body = json.dumps(Listed.of(self.query).as_json(), ensure_ascii=False)
        return f"{self._curl} -d {shlex.quote(body)} {shlex.quote(self._api({}))}"


def _listed(text: str) -> Listed:
    return Listed.of(read_query(WHOLE_FORM, parse_qsl(text))[0])


def _ask(listed: Listed) -> tuple[Shown | None, list[FieldError]]:
    try:
        answer = listed.rank().answer
    except Refusal as refusal:
        return None, [beside_its_box(error, listed) for error in refusal.errors[:_MOST_ERRORS]]
    for warning in answer["warnings"]:
        warning["message"] = to_its_boxes(warning["message"], listed)
    return Shown(listed.query, check(FORM, listed.shared), answer), []


def _changed(listed: Listed, sent: dict[str, str]) -> tuple[Change, list[FieldError]]:
    steps: list[Callable[[Listed], Change]] = []
    if BEFORE in sent:
        steps.append(functools.partial(in_another_currency, _listed(sent.get(SHOWN, sent[BEFORE]))))
    steps.append(lambda each: pressed(each, sent.get(_BUTTON, "")))
    if (file := request.files.get(FILE)) and file.filename:
        steps.append(functools.partial(uploading, file=cast(BinaryIO, file.stream)))
    change = Change(listed)
    for step in steps:
        try:
            listed, notes = step(change.listed)
        except Refusal as refusal:
            return change, refusal.errors[:10]
        change = Change(listed, change.notes + notes)
    return change, []


def serve_quotes(render: Callable[..., Response]) -> Response:
    pairs, errors = list(request.args.items(multi=True)), []
    try:
        pairs += request.form.items(multi=True)
    except RequestEntityTooLarge:
        errors.append(FieldError(FILE, "This is too large. Send only the sheet with the quotes."))
    sent = dict(pairs)
    sides = {name.removeprefix(_SIDE): side for name, side in pairs if name.startswith(_SIDE)}
    query, misread = read_query(
        WHOLE_FORM, (each for each in pairs if not each[0].startswith((_BUTTON, _SIDE)))
    )
    if misread and not query:  # too long to read: the form goes back to what it held
        query = _listed(sent.get(SHOWN, "")).query
    is_opening = not (query or misread or errors or BEFORE in sent)
    change, refused = (
        (Change(Listed.of(query)), [])
        if errors
        else _changed(EXAMPLE if is_opening else Listed.of(query), sent)
    )
    shown, faults = _ask(change.listed) if change.listed.query or not misread else (None, [])
    if shown is None and BEFORE in sent:
        shown = _ask(_listed(sent[BEFORE]))[0]  # stays in view, greyed
    if button := sent.get(_BUTTON, ""):
        kept = [side for place, side in sides.items() if place != button]
        sides = {str(place): side for place, side in enumerate([*kept, button])}
    return render(
        Edit(change.listed.query, change.notes),
        shown,
        errors + misread + refused + faults,
        functools.partial(QuoteControls, sides=sides),
        QuoteLinks,
    )


def _download(suffix: str) -> Response:
    require_token()
    query, errors = read_query(WHOLE_FORM, request.args.items(multi=True))
    if errors:
        raise Refusal(errors)
    query.pop("token", None)
    ranked = Listed.of(query).rank()
    if suffix == "csv":
        options = {name: text for name, text in query.items() if name == "decimal"}
        return as_csv(for_tables(ranked.answer), QUOTES.tables["items"], options, QUOTES.name)
    return respond(ranked.workbook(), XLSX, f"{QUOTES.name}.{suffix}")


def add_downloads(app: Flask) -> None:
    for suffix in ("xlsx", "csv"):
        path, endpoint = f"{QUOTES_VIEW.path}.{suffix}", f"{QUOTES_VIEW.endpoint}_{suffix}"
        app.add_url_rule(path, endpoint, functools.partial(_download, suffix))
