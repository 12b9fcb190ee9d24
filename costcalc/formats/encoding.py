"""How the bytes of a user's file are to be read as text."""

from charset_normalizer import from_bytes

from costcalc.errors import Unreadable

# Left open, short European files are taken for Asian code pages.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def encoding_of(content: bytes, field: str) -> str:
    """A name rather than the text, so that a large file can be streamed. UTF-8 keeps its byte-order mark."""
    # Every byte must fit the encoding, but none is judged for looking like text: rows full of separators
    # and signs never do, and their € would be read as â‚¬. So a byte-order mark decides, then UTF-8.
    match = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Unreadable.of(
            field, "The file is neither text nor a workbook that can be read. Save it in UTF-8."
        )
    return match.encoding
