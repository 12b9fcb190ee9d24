"""From a request to the page of quotes, or to their download."""

import functools
import json
import shlex
from collections.abc import Callable, Sequence
from urllib.parse import parse_qsl

from flask import Flask, request, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from costcalc.api.question import XLSX
from costcalc.api.quotes import QUOTES, for_tables
from costcalc.errors import FieldError, Refusal
from costcalc.schemas.quotes import FORM, SHARED
from costcalc.web.access import require_token
from costcalc.web.outgoing import as_csv, respond
from costcalc.web.page.edits import Edit
from costcalc.web.page.links import Links
from costcalc.web.page.query import BEFORE, SHOWN, Query, check, read_query, with_query, without
from costcalc.web.page.quotes.changes import Change, WhichSheet, in_another_currency, pressed, uploading
from costcalc.web.page.quotes.controls import QuoteControls, beside_its_box, of_the_file, to_its_boxes
from costcalc.web.page.quotes.listed import EXAMPLE, FILE, SHEET, WHOLE_FORM, Listed
from costcalc.web.page.upload import forgotten, last_file, uploaded
from costcalc.web.page.views import QUOTES_VIEW, Shown, View

# Names that only the page's own form sends.
_BUTTON, _SIDE, _DOWNLOAD = "press", "side:", "download"
_SUFFIXES = ("xlsx", "csv")
_MOST_ERRORS = 60


class QuoteLinks(Links):
    """The API takes quotes only in a body, so a link cannot lead there."""

    def __init__(self, view: View, query: Query, filed: Sequence[Query]) -> None:
        super().__init__(view, query)
        self._filed = filed

    def download(self, suffix: str) -> str:
        return with_query(url_for(f"{self.view.endpoint}_{suffix}"), self.query)

    def curl(self) -> str:
        body = json.dumps(Listed.of(self.query).with_filed(self._filed).as_json(), ensure_ascii=False)
        return f"{self._curl} -d {shlex.quote(body)} {shlex.quote(self._api({}))}"


def _listed(text: str) -> Listed:
    return Listed.of(read_query(WHOLE_FORM, parse_qsl(text))[0])


def _ask(change: Change) -> tuple[Shown | None, list[FieldError]]:
    listed = change.listed
    try:
        answer = listed.with_filed(change.filed).rank().answer
    except Refusal as refusal:
        errors = [beside_its_box(error, listed) for error in refusal.errors[:_MOST_ERRORS]]
        return None, [of_the_file(error, listed) for error in errors] if change.filed else errors
    for warning in answer["warnings"]:
        warning["message"] = to_its_boxes(warning["message"], listed)
    return Shown(listed.query, check(FORM, listed.shared), answer), []


def _changed(listed: Listed, sent: dict[str, str]) -> tuple[Change, Refusal | None]:
    steps: list[Callable[[Listed], Change]] = []
    if BEFORE in sent:
        steps.append(functools.partial(in_another_currency, _listed(sent.get(SHOWN, sent[BEFORE]))))
    steps.append(lambda each: pressed(each, sent.get(_BUTTON, "")))
    if file := uploaded(FILE):
        is_new = file.name != last_file()
        steps.append(lambda each: uploading(each, file.file, sent.get(SHEET, ""), is_new))
    change = Change(listed)
    for step in steps:
        try:
            done = step(change.listed)
        except Refusal as refusal:
            return change, refusal
        change = done._replace(notes=change.notes + done.notes)
    return change, None


def _beside_the_file(refusal: Refusal | None) -> list[FieldError]:
    """What is wrong in a file is not wrong in the form's box of the same name."""
    return [
        FieldError(field if field == "quotes" else FILE, f"{field}: {text}" if field in SHARED else text)
        for field, text in (refusal.errors[:10] if refusal else ())
    ]


def serve_quotes(render: Callable[..., Response]) -> Response:
    pairs, errors = list(request.args.items(multi=True)), []
    try:
        pairs += request.form.items(multi=True)
    except RequestEntityTooLarge:
        errors.append(FieldError(FILE, "This is too large. Send only the sheet with the quotes."))
    sent = dict(pairs)
    sides = {name.removeprefix(_SIDE): side for name, side in pairs if name.startswith(_SIDE)}
    fields = [each for each in pairs if each[0] not in (_BUTTON, _DOWNLOAD, SHEET)]
    query, misread = read_query(WHOLE_FORM, (each for each in fields if not each[0].startswith(_SIDE)))
    if misread and not query:  # too long to read: the form goes back to what it held
        query = _listed(sent.get(SHOWN, "")).query
    is_opening = not (query or misread or errors or BEFORE in sent)
    change, refusal, file, missing = Change(Listed.of(query)), None, None, []
    if not errors:
        change, refusal = _changed(EXAMPLE if is_opening else change.listed, sent)
        file, missing = uploaded(FILE), forgotten(FILE)
    errors += misread + missing + _beside_the_file(refusal)
    shown, faults = (None, []) if missing or (misread and not change.listed.query) else _ask(change)
    if shown and not errors and sent.get(_DOWNLOAD) in _SUFFIXES:
        return _exported(change.listed.with_filed(change.filed), sent[_DOWNLOAD])
    if shown is None and BEFORE in sent and not missing:
        shown = _ask(change._replace(listed=_listed(sent[BEFORE])))[0]  # stays in view, greyed
    if button := sent.get(_BUTTON, ""):
        kept = [side for place, side in sides.items() if place != button]
        sides = {str(place): side for place, side in enumerate([*kept, button])}
    file_name = file.name if file and change.filed else last_file() if missing else ""
    chosen = [sent[SHEET]] if file_name and sent.get(SHEET) else []
    return render(
        Edit(change.listed.query, change.notes),
        shown,
        errors + faults,
        functools.partial(QuoteControls, sides=sides, filed=change.filed),
        functools.partial(QuoteLinks, filed=change.filed),
        file_name=file_name,
        sheets=refusal.sheets if isinstance(refusal, WhichSheet) else chosen,
        sheet=sent.get(SHEET),
    )


def _exported(listed: Listed, suffix: str) -> Response:
    ranked = listed.rank()
    if suffix == "csv":
        options = {name: text for name, text in listed.shared.items() if name == "decimal"}
        return as_csv(for_tables(ranked.answer), QUOTES.tables["items"], options, QUOTES.name)
    return respond(ranked.workbook(), XLSX, f"{QUOTES.name}.{suffix}")


def _download(suffix: str) -> Response:
    require_token()
    query, errors = read_query(WHOLE_FORM, request.args.items(multi=True))
    if errors:
        raise Refusal(errors)
    return _exported(Listed.of(without(query, "token")), suffix)


def add_downloads(app: Flask) -> None:
    for suffix in _SUFFIXES:
        path, endpoint = f"{QUOTES_VIEW.path}.{suffix}", f"{QUOTES_VIEW.endpoint}_{suffix}"
        app.add_url_rule(path, endpoint, functools.partial(_download, suffix))
