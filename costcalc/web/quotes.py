"""`POST /v1/quotes`: a file with one quote a row, or JSON with a list of them."""

import functools

from flask import Flask, Response

from costcalc.api.question import XLSX
from costcalc.api.quotes import QUOTES, for_tables, rank_file, rank_list
from costcalc.web.access import require_token
from costcalc.web.outgoing import as_csv, as_json, chosen_table, respond
from costcalc.web.uploads import read_upload


def _serve(suffix: str) -> Response:
    require_token()
    with read_upload("file", or_json=True) as (file, options, pairs, document):
        columns, decimal = chosen_table(QUOTES, options, is_csv=suffix == ".csv"), options.get("decimal")
        ranked = rank_file(file, None, pairs, decimal) if file else rank_list(document, pairs, decimal)
    if not suffix or "field" in options:
        return as_json(ranked.answer, options)
    if suffix == ".csv":
        return as_csv(for_tables(ranked.answer), columns, options, QUOTES.name)
    return respond(ranked.workbook(), XLSX, QUOTES.name + suffix)


def add_quotes(app: Flask) -> None:
    for suffix in ("", ".csv", ".xlsx"):
        name = QUOTES.name + suffix.replace(".", "_")
        app.add_url_rule(QUOTES.path + suffix, name, functools.partial(_serve, suffix), methods=["POST"])
