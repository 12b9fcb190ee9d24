"""Quotes side by side. They may come as a file, so they have routes of their own."""

import io
from collections.abc import Callable, Sequence
from typing import BinaryIO, NamedTuple

from costcalc import limits
from costcalc.api.batch import FILE_OPTIONS
from costcalc.api.question import XLSX, Export, Question
from costcalc.errors import Refusal
from costcalc.explain.quotes.answer import quotes_answer
from costcalc.formats.batch.defaults import AMOUNT_FIELDS
from costcalc.formats.batch.quotes import QuoteFile
from costcalc.formats.cells import Columns, under
from costcalc.formats.dotted import Pairs, read_fields
from costcalc.inputs.notes import Json
from costcalc.inputs.quotes import Quote
from costcalc.options.quotes.desk import Desk
from costcalc.questions.quotes import rank
from costcalc.schemas.form import Checked, Form, nested
from costcalc.schemas.quotes import FORM, Draft, check_quotes, drafts_of
from costcalc.schemas.quotes_answer import QUOTE_LINES, QuotesAnswer

_UNRULED = Form(FORM.fields)  # the rules wait for the file's own columns
_ITEMS = Columns(
    (
        *("name", "side", "terms", "total", "extra", "currency", "per_gpu_hour", "per_million_tokens"),
        *("gpu", "gpu_count", "relative_speed", "against_market", "price_to_win.field", "price_to_win.value"),
        *("quoted_in", "left_out", "cash_at_start", *under("costs", " ".join(QUOTE_LINES))),
    ),
    "items",
)
_CASH = Columns(("name", "year", "cash", "currency"), "cash")
_ASSUMED = Columns(("name", "field", "value", "origin", "source", "date", "currency"), "assumptions")


class Ranked(NamedTuple):
    desk: Desk
    answer: Json

    def workbook(self) -> bytes:
        from costcalc.formats.workbook.quotes import write_quotes  # only now, so that others start sooner

        return write_quotes(self.desk, self.answer)


def for_tables(answer: Json) -> Json:
    """With the rows that the CSV tables list: every cost line, each year's cash, and all assumptions."""
    items = answer["items"]
    return answer | {
        "items": [item | {"costs": dict.fromkeys(QUOTE_LINES, 0.0) | item["costs"]} for item in items],
        "cash": [
            {"name": item["name"], "year": year, "cash": cash}
            for item in items
            for year, cash in enumerate([item["cash_at_start"], *item["cash_by_year"]])
        ],
        "assumptions": [entry | {"name": None} for entry in answer["assumptions"]]
        + [
            entry | {"name": item["name"]} | ({"currency": item["quoted_in"]} if is_own else {})
            for item in items
            for entry in item["assumptions"]
            for is_own in [entry["field"].startswith(item["side"])]
        ],
    }


def _ranked(checked: Checked, quotes: list[Quote]) -> Ranked:
    desk = rank(checked.request, quotes)
    return Ranked(desk, quotes_answer(desk))


def rank_drafts(read_shared: Callable[[], Checked], drafts: Sequence[Draft]) -> Ranked:
    return _ranked(*check_quotes(read_shared, drafts))


def rank_list(document: object, pairs: Pairs = (), decimal: str | None = None) -> Ranked:
    """A JSON request, with dotted fields laid over it."""
    listed = document.get("quotes") if isinstance(document, dict) else None
    drafts = drafts_of(listed) if isinstance(listed, list | tuple) and len(listed) <= limits.QUOTES else []
    return _ranked(*check_quotes(lambda: read_fields(FORM, pairs, decimal, document), drafts))


def rank_file(
    file: bytes | BinaryIO, document: object = None, pairs: Pairs = (), decimal: str | None = None
) -> Ranked:
    """The fields beside the file, `FILE_OPTIONS` among them, outrank those in its shared columns."""
    if not isinstance(file, bytes) and not file.seekable():
        file = file.read(limits.UPLOAD_BYTES + 1)
    pairs = [*pairs, ("decimal", decimal)]
    options = read_fields(FILE_OPTIONS, [pair for pair in pairs if pair[0] in FILE_OPTIONS.fields]).given
    pairs = [pair for pair in pairs if pair[0] not in FILE_OPTIONS.fields]
    read = QuoteFile(io.BytesIO(file) if isinstance(file, bytes) else file, options)

    def read_shared() -> Checked:
        beside = read_fields(_UNRULED, pairs, decimal, document).given
        if "quotes" in beside:
            raise Refusal.of("quotes", "These are given twice, as a file and as a list. Keep one.")
        replaced = beside.keys() | (set() if AMOUNT_FIELDS.isdisjoint(beside) else AMOUNT_FIELDS)
        in_file = [pair for pair in read.shared if pair[0] not in replaced]
        return read_fields(FORM, [*in_file, *beside.items()], read.marks)

    ranked = _ranked(*check_quotes(read_shared, read.drafts))
    ranked.answer["warnings"] += [{"code": "not_read", "message": notice} for notice in read.notices]
    return ranked


def _again(checked: Checked) -> Ranked:
    return rank_list(nested(checked.given))


QUOTES = Question(
    name="quotes",
    path="/v1/quotes",
    summary="Quotes to buy, lease, rent or call an API, ranked for the same work and horizon",
    form=FORM,
    answer=lambda checked: _again(checked).answer,
    response=QuotesAnswer,
    tables={
        "items": _ITEMS,
        "cash": _CASH,
        "winners": Columns(("from_utilization", "to_utilization", "name"), "winners"),
        "assumptions": _ASSUMED,
    },
    exports={
        "xlsx": Export(XLSX, "A workbook of live formulas.", lambda checked: _again(checked).workbook())
    },
    example={
        "workload.utilization": 0.6,
        "quotes": [
            {"name": "Server", "buy": {"gpu": "H100", "gpu_count": 8, "system_price": 265_000}},
            {"name": "On demand", "rent": {"gpu": "H100", "gpu_count": 8, "gpu_hour_price": 2.9}},
        ],
    },
)
