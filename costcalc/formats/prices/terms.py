"""What the words of a provider's price list say of a rent: `PRICE/GPU/HR*`, `SpotPrice`, `1-yr reserved`."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

GPU, INSTANCE, UNCLEAR = "gpu", "instance", "unclear"

_PARTS = {
    "term": r"(?P<length>[0-9]{1,2}) ?(?:(?P<years>y|yrs?|years?)|m|mos?|months?)",
    "on_demand": "on ?demand|pay ?as ?you ?go|payg|no commitment",
    "spot": "spot|preemptible|preemptable|interruptible|low priority",
    "committed": "reserved|reservation|committed(?: use)?|commitment|commit|contract|savings plan|cud",
    "gpu_hour": "gpu (?:per )?(?:h|hr|hour)",
    GPU: "(?:per|each) (?:1 )?(?:gpu|card)",
    INSTANCE: "instance|node|vm|machine|server|total",
    "h": "(?:1 )?(?:h|hr|hour|hourly)",
    "min": "min|minute",
    "s": "s|sec|second",
    "longer": "day|daily|week|weekly|mo|month|monthly|yr|year|yearly|annual",
    "currency": "[$€£¥]|usd|eur|gbp|chf|cad|aud|nzd|sgd|hkd|jpy|cny|inr|krw|brl|sek|nok|dkk|pln|czk",
    "money": "prices?|pricing|rate|cost|rent|rental",
    "of_gpu": "gpu",
    "filler": "per|in|an?|for|linux|effective|component|no upfront|term|plan",
}
_WORD = re.compile("(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _PARTS.items()) + ")(?: |$)")
_PER_HOUR = {"h": 1, "gpu_hour": 1, "min": 60, "s": 3600, "longer": 0}
_PER = re.compile(
    r"\b(?:per (?:gpu|card|node|instance|h|hr|hour|min|minute|sec|second|day|month|year)(?: hour| hr)?\b ?)+"
    r"|\b(?:hourly|monthly)(?: per gpu)?(?= (?:price|rate|rent))"
)
_PLAN = re.compile(
    rf"\b(?:{_PARTS['on_demand']}|{_PARTS['spot']}|reserved|committed|[0-9]{{1,2}} ?(?:yr|year|month)s?"
    r"(?= reserv| commit| term))\b"
)
# `Billed per second` is the step in which an hourly price is billed.
_OF_SOMETHING_ELSE = re.compile(
    r"\b(bill\w*|storage|egress|v?cpus?|v?ram|memory|gb|tb|minimum|updated)\b(?! per gpu h)"
)


class Terms(NamedTuple):
    """What is not said is empty, 0 or None."""

    plan: str = ""
    months: int = 0
    scope: str = ""  # what one price pays for; UNCLEAR for `GPU price per hour`
    per_hour: int | None = None  # 60 for a price by the minute, and 0 for one by the day or longer
    currency: str = ""
    says_money: bool = False


def words_of(text: str) -> str:
    """Lower case, with single spaces, and `per` for a slash."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z](?!B))|(?<=GPU)(?=[A-Z][a-z])", " ", text[:200])
    return " ".join(re.findall(r"[$€£¥%#]|[^\W_]+", text.replace("/", " per ").casefold()))


@functools.lru_cache(maxsize=1024)
def terms_of(text: str) -> Terms | None:
    """None if any word is unknown: `Storage price per hour` is no rent."""
    words, at = words_of(text), 0
    said: dict[str, re.Match[str]] = {}
    while at < len(words):
        if not (found := _WORD.match(words, at)):
            return None
        said[str(found.lastgroup)], at = found, found.end()
    plans = [plan for plan in ("on_demand", "spot", "committed") if plan in said]
    times = {per_hour for name, per_hour in _PER_HOUR.items() if name in said}
    if not said or len(plans) > 1 or len(times) > 1:
        return None
    term = said.get("term")
    months = int(term["length"]) * (12 if term["years"] else 1) if term else 0
    scopes = {GPU: GPU, "gpu_hour": GPU, INSTANCE: INSTANCE, "of_gpu": UNCLEAR}
    return Terms(
        plans[0] if plans else "committed" if months else "",
        months,
        next((scope for name, scope in scopes.items() if name in said), ""),
        times.pop() if times else None,
        said["currency"]["currency"].upper() if "currency" in said else "",
        "money" in said or "currency" in said,
    )


def under_captions(terms: Terms, captions: Sequence[str]) -> Terms:
    """A title such as `Prices per GPU per hour` holds for a column whose heading does not say."""
    clauses = (clause for caption in captions for clause in re.split(r"[.;,] ", caption))
    for words in map(words_of, clauses):
        found = None if _OF_SOMETHING_ELSE.search(words) else _PER.search(words)
        if said := found and terms_of(found[0]):
            terms = terms._replace(
                scope=said.scope or terms.scope if terms.scope in ("", UNCLEAR) else terms.scope,
                per_hour=said.per_hour if terms.per_hour is None else terms.per_hour,
            )
    return terms


def plan_of_caption(caption: str) -> Terms | None:
    """Of a title or a section that names one plan: `Spot GPU instances`, `1-year reserved pricing`."""
    found = _PLAN.findall(words_of(caption))
    terms = terms_of(" ".join(found)) if found else None
    return terms if terms and terms.plan else None
