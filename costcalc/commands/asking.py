"""What the commands that ask a question share: their arguments, and JSON output."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from costcalc import limits
from costcalc.errors import Unreadable

if TYPE_CHECKING:
    from costcalc.schemas.form import Checked, Form

F = TypeVar("F", bound=Callable[..., Any])

assumptions_option = click.option(
    "--assumptions", is_flag=True, help="List every assumed value with its source."
)
decimal_option = click.option(
    "--decimal", type=click.Choice(["point", "comma"]), help="The mark in a number such as 2,200."
)


def question_arguments(command: F) -> F:
    """Gives a command `arguments`, `as_json` and `decimal`."""
    for add in (
        decimal_option,
        click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON."),
        click.argument("arguments", nargs=-1, metavar="[FILE.json] [NAME=VALUE]..."),
    ):
        command = add(command)
    return command


def _document(path: str) -> dict[str, Any]:
    from costcalc.formats.json_in import read_json_file

    try:
        with click.open_file(path, "rb") as file:
            return read_json_file(file.read(limits.JSON_BYTES + 1))
    except OSError as error:
        remedy = "Give a JSON file, or a field as NAME=VALUE, quoted if it has spaces."
        raise Unreadable.of(click.format_filename(path), f"{error.strerror}. {remedy}") from None


def read_arguments(form: "Form", arguments: Sequence[str], decimal: str | None) -> "Checked":
    """A JSON file (`-` for standard input), with NAME=VALUE laid over it."""
    from costcalc.formats.dotted import read_fields
    from costcalc.schemas.options import OPTIONS

    pairs = [(name, value) for name, equals, value in (each.partition("=") for each in arguments) if equals]
    documents = [_document(each) for each in arguments if "=" not in each]
    if len(documents) > 1:
        raise click.UsageError("Give one JSON file at most.")
    decimal = read_fields(OPTIONS, [pair for pair in pairs if pair[0] == "decimal"]).given.get(
        "decimal", decimal
    )
    return read_fields(form, [pair for pair in pairs if pair[0] != "decimal"], decimal, *documents)


def print_json(answer: object) -> None:
    import orjson

    click.echo(orjson.dumps(answer, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY))
