"""`POST /v1/batch`, with `.csv` or `.xlsx` to choose the kind of result."""

import functools

from flask import Flask, Response

from costcalc.api.batch import answer_batch
from costcalc.api.question import XLSX
from costcalc.errors import Refusal, Unreadable
from costcalc.web.access import require_token
from costcalc.web.outgoing import CSV, respond
from costcalc.web.uploads import is_empty, read_upload

PATH = "/v1/batch"
MEDIA_TYPES = {"csv": CSV, "xlsx": XLSX}
ROWS, FAILED_ROWS = "Batch-Rows", "Batch-Failed-Rows"


def _serve(kind: str | None) -> Response:
    require_token()
    with read_upload("file") as (file, options, pairs, _):
        if file is None or is_empty(file):
            remedy = "Send it as the form field `file`, or as the body."
            raise Unreadable.of("file", f"There is no file, or it is empty. {remedy}")
        for name in ("field", "table"):
            if name in options:
                raise Refusal.of(name, "A batch always answers with its whole table. Leave this out.")
        if "decimal" in options:
            pairs.append(("decimal", options["decimal"]))
        result = answer_batch(file, pairs, kind)
    response = respond(result.content, MEDIA_TYPES[result.kind], f"batch.{result.kind}")
    response.headers.update({ROWS: str(result.rows), FAILED_ROWS: str(result.failed_rows)})
    response.headers["Access-Control-Expose-Headers"] += f", {ROWS}, {FAILED_ROWS}"
    return response


def add_batch(app: Flask) -> None:
    app.add_url_rule(PATH, "batch", functools.partial(_serve, None), methods=["POST"])
    for kind in MEDIA_TYPES:
        app.add_url_rule(f"{PATH}.{kind}", f"batch_{kind}", functools.partial(_serve, kind), methods=["POST"])
