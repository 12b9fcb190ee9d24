"""`POST /v1/fleet`: a usage log, or JSON with a list of hours."""

import functools

from flask import Flask, Response

from costcalc.api.fleet import FLEET, answer_log
from costcalc.formats.dotted import read_fields
from costcalc.web.access import require_token
from costcalc.web.outgoing import as_csv, as_json, chosen_table
from costcalc.web.uploads import read_upload


def _serve(as_table: bool) -> Response:
    require_token()
    with read_upload("usage", or_json=True) as (log, options, pairs, document):
        columns, decimal = chosen_table(FLEET, options, is_csv=as_table), options.get("decimal")
        checked = read_fields(FLEET.form, pairs, decimal, document)
        answer = FLEET.answer(checked) if log is None else answer_log(checked, log, decimal)
    return as_csv(answer, columns, options, FLEET.name) if as_table else as_json(answer, options)


def add_fleet(app: Flask) -> None:
    app.add_url_rule(FLEET.path, "fleet", functools.partial(_serve, False), methods=["POST"])
    app.add_url_rule(f"{FLEET.path}.csv", "fleet_csv", functools.partial(_serve, True), methods=["POST"])
