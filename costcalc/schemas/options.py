"""Query parameters that say how to read and write, not what is asked."""

from costcalc.inputs.fields import Choice, Name
from costcalc.schemas.form import Form

OPTIONS = Form(
    {
        "field": Name("Field", "Return this one value as bare text; null is empty.", "break_even.days"),
        "table": Name("Table", "Which of the answer's tables `.csv` returns."),
        "decimal": Choice(
            "Decimal mark",
            "The decimal mark in text, in and out. With comma, CSV has semicolons.",
            ("point", "comma"),
        ),
        "errors": Choice(
            "Errors",
            "text answers a refusal with 200 and `ERROR: …`, so a cell can show it.",
            ("text", "json"),
        ),
        "token": Name("Token", "The API token, for callers that cannot send a header."),
    }
)
