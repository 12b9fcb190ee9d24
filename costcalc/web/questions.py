"""The routes of every `Question`: JSON, `.csv` and its exports."""

import functools

from flask import Flask, Response

from costcalc.api.question import Question
from costcalc.formats.dotted import read_fields
from costcalc.inputs.fields import Choice, Several
from costcalc.web.access import require_token
from costcalc.web.incoming import read_incoming
from costcalc.web.outgoing import as_csv, as_json, chosen_table, respond


def _implied_block(question: Question, path: str | None) -> list[tuple[str, str]]:
    """`field=risk.buy_probability` asks for the risk block."""
    include, block = question.form.fields.get("include"), (path or "").partition(".")[0]
    if isinstance(include, Several) and isinstance(include.each, Choice) and block in include.each.choices:
        return [("include", block)]
    return []


def _serve(question: Question, suffix: str, **in_path: str) -> Response:
    require_token()
    options, pairs, document = read_incoming()
    columns = chosen_table(question, options, is_csv=suffix == "csv")
    if options:
        pairs += _implied_block(question, options.get("field", columns.rows))
    checked = read_fields(question.form, [*in_path.items(), *pairs], options.get("decimal"), document)
    if suffix == "csv":
        return as_csv(question.answer(checked), columns, options, question.name)
    if suffix and "field" not in options:
        export = question.exports[suffix]
        return respond(export.write(checked), export.media_type, f"{question.name}.{suffix}")
    return as_json(question.answer(checked), options)


def add_question(app: Flask, question: Question) -> None:
    rule = question.path.replace("{", "<").replace("}", ">")
    for suffix in ("", "csv", *question.exports):
        ending = f".{suffix}" if suffix else ""
        app.add_url_rule(
            rule + ending,
            question.name + ending.replace(".", "_"),
            functools.partial(_serve, question, suffix),
            methods=["GET", "POST"] if question.takes_post else ["GET"],
        )
