"""From a request to a page."""

import functools
from collections.abc import Callable
from urllib.parse import parse_qsl

from flask import Flask, redirect, request
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from costcalc import limits
from costcalc.api.compare import COMPARE
from costcalc.errors import FieldError, Refusal
from costcalc.inputs import wording
from costcalc.web.access import has_access
from costcalc.web.page import figures, labels
from costcalc.web.page.alternatives import choosing
from costcalc.web.page.charts.tradeoffs import setup_name
from costcalc.web.page.controls import Controls
from costcalc.web.page.edits import Edit, in_its_currency, with_its_gpu
from costcalc.web.page.html import html
from costcalc.web.page.links import Links
from costcalc.web.page.messages import anchor, around_verdict, cited, linked, plain
from costcalc.web.page.query import (
    AMOUNT_FIELDS,
    BEFORE,
    CHOOSE,
    SHOWN,
    SORT,
    Query,
    check,
    encoded,
    read_query,
)
from costcalc.web.page.quotes.routes import add_downloads, serve_quotes
from costcalc.web.page.ranking_table import refuse_unknown_order
from costcalc.web.page.sign_in import sign_in
from costcalc.web.page.upload import last_file, uploaded
from costcalc.web.page.views import LOG, QUOTES_VIEW, RANKINGS_VIEW, VIEWS, Shown, View, view_for
from pricing.snapshots import load_catalog

_UPDATE = "X-Page-Update"  # page.js sends it: it wants a page back, never a redirect or a failure
_SMALL_FORM_BYTES = 10_000


def _ask(view: View, query: Query) -> tuple[Shown | None, list[FieldError]]:
    missing = []
    if view.work and query.keys().isdisjoint(view.work.amounts):
        # Checked as if it were there, or the API would refuse each field that needs it.
        missing = [FieldError(view.work.amounts[0], view.work.missing)]
        query = query | {view.work.amounts[0]: "1"}
    try:
        if SORT in query:
            refuse_unknown_order(query[SORT], view is RANKINGS_VIEW)
        checked = check(view.question.form, query)
        if missing:
            return None, missing
        return Shown(query, checked, (view.answer or view.question.answer)(checked)), []
    except Refusal as refusal:
        return None, missing + refusal.errors


def _meant(view: View, pairs: list[tuple[str, str]]) -> tuple[Edit, Query | None, list[FieldError]]:
    """The question that is asked, and the last one that was answered if this is an edit of it."""
    question, sent = view.question, dict(pairs)
    query, errors = read_query(question.form, pairs)
    if errors and not query:
        return Edit(query), None, errors
    if BEFORE in sent:
        before, shown = (
            read_query(question.form, parse_qsl(text))[0]
            for text in (sent[BEFORE], sent.get(SHOWN, sent[BEFORE]))
        )
        converted = in_its_currency(question.form, shown, query)
        filled = with_its_gpu(question, before, converted.query)
        return Edit(filled.query, converted.notes + filled.notes), before, errors
    if CHOOSE in sent and question is COMPARE:
        return choosing(query, sent[CHOOSE]), None, errors
    return Edit(query or view.example), None, errors


def _render(
    view: View,
    edit: Edit,
    shown: Shown | None,
    errors: list[FieldError],
    controls_of: Callable[..., Controls] = Controls,
    links_of: Callable[[View, Query], Links] = Links,
    **parts: object,
) -> Response:
    query = edit.query
    answer = shown.answer if shown else None
    has_amount = AMOUNT_FIELDS[0] in view.asked_first
    controls = controls_of(view.question.form, query, answer, errors, load_catalog(), has_amount)
    unused = view.work.left_out.difference(query) if view.work else ()
    links, groups = links_of(view, query), controls.groups((*view.asked_first, *unused))
    in_currency = (figures.money, figures.price, figures.signed_money)
    return html(
        view.name,
        422 if errors and _UPDATE not in request.headers else 200,
        view=view,
        views=VIEWS,
        answer=answer,
        errors=errors,
        before=encoded(shown.query if shown else query),
        form_holds=encoded(query),
        notes=edit.notes,
        controls=controls,
        groups=groups,
        given=[control for group in groups for control in group.controls if control.text],
        links=links,
        linked=functools.partial(linked, controls=controls, setting=links.setting),
        plain=functools.partial(plain, controls=controls),
        cited=functools.partial(cited, verbatim=controls.verbatim),
        around_verdict=around_verdict,
        age=figures.age,
        setup_name=setup_name,
        anchor=functools.partial(anchor, controls=controls),
        labels=labels,
        wording=wording,
        number=figures.number,
        percent=figures.percent,
        **{
            shown_as.__name__: functools.partial(
                shown_as, currency=answer["currency"] if answer else controls.currency
            )
            for shown_as in in_currency
        },
        **(view.parts(shown) if shown else {}),
        **parts,
    )


def _offered_token() -> str | None:
    """From the sign-in form or the URL. A large body is not read for whoever may not send one."""
    is_sign_in = (
        request.mimetype != "multipart/form-data" and (request.content_length or 0) < _SMALL_FORM_BYTES
    )
    return (request.form.get("token") if is_sign_in else None) or request.args.get("token")


def _serve(view: View) -> Response:
    if (token := _offered_token()) is not None or not has_access():
        return sign_in(view.endpoint, token)
    if view is QUOTES_VIEW:
        return serve_quotes(functools.partial(_render, view))
    try:
        pairs = [*request.args.items(multi=True), *request.form.items(multi=True)]
    except RequestEntityTooLarge:
        query = read_query(view.question.form, request.args.items(multi=True))[0]
        message = f"The file is over {limits.UPLOAD_BYTES // 1_000_000} MB. Send a shorter log."
        return _render(view, Edit(query), None, [FieldError(LOG, message)])
    edit, before, errors = _meant(view, pairs)
    linked_to, view = view, view_for(view, edit.query)
    shown, refused = _ask(view, edit.query) if edit.query or not errors else (None, [])
    errors += refused
    moved = before is not None or CHOOSE in request.args or view is not linked_to
    if moved and not (errors or edit.notes) and _UPDATE not in request.headers and not view.takes_upload:
        return redirect(Links(view, edit.query).current, 303)
    if shown is None and before is not None:
        shown = _ask(view, before)[0]  # stays in view, greyed, so that the page does not jump as one types
    log = view.takes_upload and uploaded(LOG)
    return _render(view, edit, shown, errors, file_name=log.name if log else last_file())


def add_pages(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for view in VIEWS:
        app.add_url_rule(view.path, view.endpoint, functools.partial(_serve, view), methods=["GET", "POST"])
    add_downloads(app)
