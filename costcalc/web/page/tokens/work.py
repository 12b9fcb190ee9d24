"""The three ways in which a comparison is told its work, and the fields that belong to each."""

from typing import NamedTuple

from costcalc.inputs.ranges import ALL_INPUTS
from costcalc.inputs.request import OF_RUNS
from costcalc.schemas.rules import NOT_WITH_TRAFFIC, ONLY_WITH_TRAFFIC
from costcalc.web.page.query import AMOUNT_FIELDS, Query


class Work(NamedTuple):
    amounts: tuple[str, ...]  # one of these says how much there is
    missing: str  # what to say without one
    left_out: frozenset[str]  # fields that have no bearing on it


def _with_ranges(*fields: str) -> frozenset[str]:
    moved = (name for name, each in ALL_INPUTS.items() if each.field in fields)
    return frozenset({*fields, *(f"ranges.{name}_{end}" for name in moved for end in ("low", "high"))})


_OF_RUNS = _with_ranges(*OF_RUNS)

HOURS = Work(AMOUNT_FIELDS, "Say how long the GPUs are busy.", _OF_RUNS | ONLY_WITH_TRAFFIC)
TRAFFIC = Work(
    ("workload.requests_per_day", "workload.requests_per_s"),
    "Say how many requests you expect.",
    _OF_RUNS.union(AMOUNT_FIELDS, NOT_WITH_TRAFFIC),
)
RUNS = Work(
    ("workload.train_tokens",),
    "Say how many tokens one run trains on, such as 500M or 5B.",
    _with_ranges(*AMOUNT_FIELDS).union(ONLY_WITH_TRAFFIC, ["workload.min_tokens_per_s"]),
)


def work_of(query: Query) -> Work | None:
    """By its amount; without one, by a field that only traffic or a run takes."""
    signs = [(work, frozenset(work.amounts)) for work in (TRAFFIC, RUNS, HOURS)]
    signs += [(TRAFFIC, frozenset(ONLY_WITH_TRAFFIC)), (RUNS, _OF_RUNS)]
    return next((work for work, names in signs if not names.isdisjoint(query)), None)


def is_in_tokens(query: Query) -> bool:
    return work_of(query) in (TRAFFIC, RUNS)
