"""What the commands that ask a question share: their arguments, and the printing of the answer."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from costcalc import limits
from costcalc.errors import Unreadable

if TYPE_CHECKING:
    from costcalc.schemas.form import Checked, Form

decimal_option = click.option(
    "--decimal", type=click.Choice(["point", "comma"]), help="The mark in a number such as 2,200."
)


def _document(path: str) -> dict[str, Any]:
    from costcalc.formats.json_in import read_json_file

    try:
        with click.open_file(path, "rb") as file:
            return read_json_file(file.read(limits.JSON_BYTES + 1))
    except OSError as error:
        remedy = "Give a JSON file, or a field as NAME=VALUE, quoted if it has spaces."
        raise Unreadable.of(click.format_filename(path), f"{error.strerror}. {remedy}") from None


class Asking(NamedTuple):
    """What a question's command was given."""

    arguments: tuple[str, ...]
    as_json: bool
    decimal: str | None
    assumptions: bool

    def read(self, form: "Form", *files: str) -> "Checked":
        """A JSON file (`-` for standard input), with NAME=VALUE laid over it."""
        from costcalc.formats.dotted import read_fields

        files += tuple(each for each in self.arguments if "=" not in each)
        documents = [_document(file) for file in files]
        if len(documents) > 1:
            raise click.UsageError("Give one JSON file at most.")
        return read_fields(
            form, [pair for pair in self._pairs if pair[0] != "decimal"], self.mark, *documents
        )

    @property
    def _pairs(self) -> list[tuple[str, str]]:
        return [each.partition("=")[::2] for each in self.arguments if "=" in each]

    @property
    def mark(self) -> str | None:
        """The decimal mark: `decimal=` outranks `--decimal`."""
        from costcalc.formats.dotted import read_fields
        from costcalc.schemas.options import OPTIONS

        given = read_fields(OPTIONS, [pair for pair in self._pairs if pair[0] == "decimal"]).given
        return given.get("decimal") or self.decimal

    def print(self, answer: dict[str, Any], show_tables: Callable[[dict[str, Any]], None]) -> None:
        import orjson

        from costcalc.commands.showing import say, show_notes

        if self.as_json:
            click.echo(orjson.dumps(answer, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY))
        else:
            say(answer["summary"], "bold")
            show_tables(answer)
            show_notes(answer, assumptions=self.assumptions)


def asking(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the arguments of every question, as an `Asking` before any of its own."""

    @click.argument("arguments", nargs=-1, metavar="[FILE.json] [NAME=VALUE]...")
    @click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
    @decimal_option
    @click.option("--assumptions", is_flag=True, help="List every assumed value with its source.")
    @functools.wraps(command)
    def run(**given: Any) -> None:
        command(Asking(*map(given.pop, Asking._fields)), **given)

    return run
