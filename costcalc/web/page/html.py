"""A template as a response."""

import gzip

from flask import Response, render_template, request

# Scripts and styles come from our own files only, so text from a user or a feed can never run.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
    "Vary": "Accept-Encoding",
}


def html(template: str, status: int = 200, **shown: object) -> Response:
    content, headers = render_template(f"page/{template}.html", **shown).encode(errors="replace"), _HEADERS
    if request.accept_encodings["gzip"]:  # a page is sent for each edit
        content, headers = gzip.compress(content, 5), headers | {"Content-Encoding": "gzip"}
    return Response(content, status, headers, content_type="text/html; charset=utf-8")
