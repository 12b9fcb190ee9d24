"""`costcalc quotes`."""

from pathlib import Path

import click

from costcalc.commands.asking import Asking, asking
from costcalc.commands.compare import save_workbook, xlsx_option
from costcalc.errors import Refusal, Unreadable


@click.command()
@click.argument("file")
@asking
@xlsx_option
def quotes(given: Asking, file: str, xlsx: Path | None) -> None:
    """Which of these quotes is the cheapest?

    FILE is CSV or xlsx with a name column and one quote a row, - for standard input, or a JSON request.

    \b
    costcalc quotes examples/quotes.csv utilization=60% discount_rate=8% --xlsx meeting.xlsx
    """
    from costcalc.api.quotes import rank_file, rank_list
    from costcalc.commands.quotes_output import show_quotes

    if xlsx and xlsx.resolve() == Path(file).resolve():
        raise Refusal.of("--xlsx", "This is the file of quotes. Give another name for the workbook.")
    if file.lower().endswith(".json"):
        ranked = rank_list(given.document(file), given.fields, given.mark)
    else:
        try:
            with click.open_file(file, "rb") as table:
                ranked = rank_file(table, given.document(), given.fields, given.mark)  # type: ignore[arg-type]
        except OSError as error:
            message = f"{error.strerror}. Give the file of quotes first, then the fields."
            raise Unreadable.of(click.format_filename(file), message) from None
    if xlsx:
        save_workbook(xlsx, ranked.workbook())
    answer = ranked.answer
    if not given.as_json:
        own = [e | {"field": f"{i['name']}: {e['field']}"} for i in answer["items"] for e in i["assumptions"]]
        answer = answer | {"assumptions": [*answer["assumptions"], *own]}
    given.print(answer, show_quotes)
