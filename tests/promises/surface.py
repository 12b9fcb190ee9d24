"""What a program can rely on, as this version has it. `release.json` holds the same of the first release."""

import inspect

import click

import costcalc
from costcalc.api.batch import FILE_OPTIONS, RESULTS, ROW
from costcalc.api.fleet import FLEET
from costcalc.api.registry import QUESTIONS
from costcalc.cli import main
from costcalc.schemas.options import OPTIONS

ALL_QUESTIONS = (*QUESTIONS, FLEET)


def forms():
    others = {"batch row": ROW, "batch file": FILE_OPTIONS, "options": OPTIONS}
    return {question.path: question.form for question in ALL_QUESTIONS} | others


def routes(app):
    rules = app.url_map.iter_rules()
    return sorted(f"{method} {rule.rule}" for rule in rules for method in rule.methods & {"GET", "POST"})


def flags(command=main, name="costcalc"):
    options = [each for each in command.params if isinstance(each, click.Option)]
    found = {name: [flag for option in options for flag in option.opts + option.secondary_opts]}
    for inner_name, inner in getattr(command, "commands", {}).items():
        found |= flags(inner, f"{name} {inner_name}")
    return found


def parameters(name):
    """As a signature spells them, without types: `*` marks keyword-only ones, and `=` a default."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(getattr(costcalc, name)).parameters.values()
    ]


def columns():
    tables = {
        f"{question.path} {name}": list(table.names)
        for question in ALL_QUESTIONS
        for name, table in question.tables.items()
    }
    return tables | {"batch": list(RESULTS.names)}


def members(spec, path):
    """Of a route's JSON answer, by dotted path. A list stands for each of its items."""

    def walk(schema, prefix):
        if "$ref" in schema:
            schema = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for part in (
            *schema.get("anyOf", ()),
            *schema.get("allOf", ()),
            *filter(None, [schema.get("items")]),
        ):
            yield from walk(part, prefix)
        for name, member in schema.get("properties", {}).items():
            yield from list(walk(member, f"{prefix}{name}.")) or [prefix + name]

    response = next(iter(spec["paths"][path].values()))["responses"]["200"]
    if "$ref" in response:
        response = spec["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return list(walk(response["content"]["application/json"]["schema"], ""))
