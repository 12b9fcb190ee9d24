"""Loose spelling, exact meaning: helpers shared by every look-up by name."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping

_LONGEST_NAME = 80
_NOT_IN_KEYS = re.compile(r"[\W_]+")


class UnknownName(LookupError):
    """A name matches nothing, or several things. The message says what would work."""


def name_key(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return _NOT_IN_KEYS.sub("", unicodedata.normalize("NFKD", name).casefold())


def shortened(text: object) -> str:
    """A user's text, quoted and cut to a length that suits a message."""
    whole = str(text)
    return repr(whole if len(whole) <= _LONGEST_NAME else whole[:_LONGEST_NAME] + "…")


@functools.lru_cache(maxsize=256)  # a search takes milliseconds, and a batch repeats a slip on every row
def _closest(key: str, keys: tuple[str, ...], most: int) -> list[str]:
    close = difflib.get_close_matches(key, keys, n=most, cutoff=0.6)
    return close or difflib.get_close_matches(key, keys, n=1, cutoff=0)


def nearest(key: str, shown_by_key: Mapping[str, str], most: int = 3) -> list[str]:
    """The known names most like `key`, best first; always at least one."""
    keys = _closest(key[:_LONGEST_NAME], tuple(shown_by_key), most * 3)
    return list(dict.fromkeys(shown_by_key[match] for match in keys))[:most]


def one_of(names: Iterable[str], word: str = "or") -> str:
    """Names as a phrase: `a, b or c`."""
    *first, last = names
    return f"{', '.join(first)} {word} {last}" if first else last
