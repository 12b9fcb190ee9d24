"""The batch routes in the OpenAPI document."""

from apispec import APISpec

from costcalc import limits
from costcalc.api.batch import FILE_OPTIONS, RESULTS, ROW
from costcalc.api.question import XLSX
from costcalc.inputs.notes import Json
from costcalc.web.batch import FAILED_ROWS, MEDIA_TYPES, PATH, ROWS
from costcalc.web.spec.parts import TEXT, content, parameter, refusals

_FILE = {"type": "string", "format": "binary"}
_DESCRIPTION = f"""Each header is a field of `/v1/compare`, or a column of your own, which comes back as it
was. A header that is nearly a field's name is refused. Fields in the query, or in the form beside the file,
are defaults for every row. A bad row gets its `error` cell, and the others are answered.

Limits: {limits.BATCH_ROWS:,} rows; {limits.UPLOAD_BYTES / 1e6:g} MB, an xlsx by its unpacked size too;
{limits.BATCH_TEXT_BYTES / 1e6:g} MB of cells written out as UTF-8; {limits.BATCH_XLSX_CELLS:,} cells where
the result is a workbook."""
_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {
            "schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
        },
        "text/csv": {"schema": TEXT, "example": "team,utilization,min_vram_gb\nVision,40%,24\n"},
        "application/octet-stream": {"schema": _FILE},
    },
}


def _success(kind: str) -> Json:
    types = {"csv": content(csv=TEXT), "xlsx": {XLSX: {}}}
    counts = {ROWS: "Rows in the result.", FAILED_ROWS: "Those of them with an `error`."}
    return {
        "description": f"Your columns, then {', '.join(RESULTS.names)}. "
        "A name that your columns have already becomes `result.NAME`.",
        "headers": {
            name: {"description": text, "schema": {"type": "integer"}} for name, text in counts.items()
        },
        "content": types.get(kind, types["csv"] | types["xlsx"]) | content(text=TEXT),
    }


def add_batch_spec(spec: APISpec) -> None:
    for kind in ("", *MEDIA_TYPES):
        parameters = [parameter(form, name) for form in (FILE_OPTIONS, ROW) for name in form.fields]
        post = {
            "tags": ["Questions"],
            "summary": f"The same, always as .{kind}"
            if kind
            else "Buy or rent for each row of a CSV or xlsx file, answered in the same kind of file",
            "description": _DESCRIPTION,
            "operationId": "post_batch" + (kind and f"_{kind}"),
            "parameters": [*parameters, "errors"],
            "requestBody": _BODY,
            "responses": {"200": _success(kind)} | refusals([400, 401, 413, 422, 503]),
        }
        spec.path(PATH + (kind and f".{kind}"), operations={"post": post})
