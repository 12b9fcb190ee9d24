"""The other setups that a comparison offers, and the question that puts one of them in the answer."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from costcalc.api.compare import COMPARE
from costcalc.inputs.notes import Json
from costcalc.web.page.edits import COUNT, OF_THE_GPU, REFERENCE, Edit, answer_or_none, assumed
from costcalc.web.page.query import Query, as_text, without
from costcalc.web.page.tokens.work import is_in_tokens
from pricing.names import one_of

_MOST = 5
_WORK = (REFERENCE, COUNT, "workload.min_vram_gb")
_NAMING = {
    "buy": ("buy.gpu", *OF_THE_GPU["buy"]),
    "rent": ("rent.gpu", "rent.instances", *OF_THE_GPU["rent"]),
}


class Offers(NamedTuple):
    """What the search finds for one side."""

    query: Query  # of that search
    alternatives: list[Json]
    tradeoffs: list[Json]


def _total(side: Json) -> int:
    """Naming a setup for a run makes it the reference, which moves the sixth digit of every total."""
    return round(float(f"{side['total']:.4g}") if side["run_days"] else side["total"])


def key_of(name: str, side: Json) -> str:
    """For the `choose` parameter."""
    parts = (name, side.get("provider"), side["gpu"], side["gpu_count"], _total(side))
    return ":".join(map(str, filter(None, parts)))


def _open_work(answer: Json, query: Query, names: tuple[str, ...] = _WORK) -> Query:
    """What the answer assumed of the work. Tokens are the same work on any setup."""
    if is_in_tokens(query):
        names = tuple(name for name in names if name not in _WORK)
    values = {"workload.min_vram_gb": "0"} | assumed(answer)
    return {name: values[name] for name in names if name in values and name not in query}


def _reopened(query: Query, answer: Json, name: str) -> Query:
    """The question with one side left to the search again, and the same work."""
    picked = [f"{name}.gpu_count", f"{name}.gpus_per_replica"] * (f"{name}.gpu" in query)
    picked += ["rent.providers"] * (name == "rent" and "," not in query.get("rent.providers", ""))
    opened = without(query, *_NAMING[name], *picked)
    return opened | _open_work(answer, opened, _WORK[:2])


def offers(query: Query, answer: Json, name: str) -> Offers:
    """Naming a setup ends the search, but whoever has clicked on one wants to be able to click the next."""
    searched, current = answer, answer[name] and key_of(name, answer[name])
    if not answer["alternatives"][name] and not query.keys().isdisjoint(_NAMING[name]):
        query = _reopened(query, answer, name)
        searched = answer_or_none(COMPARE, query | {"include": "tradeoffs"}) or answer
    sides = filter(None, (searched[name], *searched["alternatives"][name]))
    others = [side for side in sides if key_of(name, side) != current]
    return Offers(query, others[:_MOST], searched.get("tradeoffs", {}).get(name, []))


def _pins(name: str, side: Json) -> tuple[Query, Query]:
    """The fields that name a setup, and those that may be needed to narrow it down."""
    if name == "buy":
        named = {"buy.gpu": side["gpu"]}
        details = {"buy.gpu_count": side["gpu_count"], "buy.condition": side["condition"]}
    else:
        named = {"rent.gpu": side["gpu"], "rent.providers": side["provider"]}
        details = {
            "rent.gpu_count": side["gpu_count"],
            "rent.instances": side["instance"],
            "rent.plans": side["plan"],
            "rent.regions": side["region"],
            "rent.commitment_months": side["commitment_months"],
        }
    if side["replicas"]:  # its count is that of all the setups together
        machines, each = side.get("machine_count") or side["instance_count"], side["gpus_per_replica"]
        in_one = max(side["gpu_count"] // machines, each)
        details |= {f"{name}.gpu_count": in_one, f"{name}.gpus_per_replica": each}
    return named, {field: as_text(value) for field, value in details.items() if value}


def _fewest(query: Query, pins: Query, holds: Callable[[Json], bool]) -> Query | None:
    """The fewest of the pins with which the query's answer holds."""
    for count in range(len(pins) + 1):
        for chosen in map(dict, itertools.combinations(pins.items(), count)):
            if (answer := answer_or_none(COMPARE, query | chosen)) and holds(answer):
                return chosen
    return None


def _setup(side: Json | None) -> tuple[object, ...]:
    """What tells one setup of an answer from another."""
    speed = () if side and side["run_days"] else ("relative_speed",)
    return tuple(map((side or {}).get, ("gpu", "gpu_count", *speed)))


def choosing(query: Query, key: str) -> Edit:
    """The question whose answer has this setup in it. One that is no longer offered changes nothing."""
    name, other = ("buy", "rent") if key.startswith("buy:") else ("rent", "buy")
    if not (answer := answer_or_none(COMPARE, query | {"include": "tradeoffs"})):
        return Edit(query)
    found = offers(query, answer, name)
    offered = (*found.alternatives, *found.tradeoffs)
    chosen = next((side for side in offered if f"{key_of(name, side)}:".startswith(f"{key}:")), None)
    if chosen is None:
        return Edit(query)
    named, details = _pins(name, chosen)
    base = without(found.query, *_open_work(answer, query)) | named
    if name == "buy" and "buy.host_price" not in base and assumed(answer).get("buy.host_price") == "0":
        details["buy.host_price"] = "0"  # a tight budget was taken to be for the card alone

    def holds(got: Json) -> bool:
        noise = max(1, 1e-5 * chosen["total"] * bool(chosen["run_days"]))
        same_total = got[name] and abs(got[name]["total"] - chosen["total"]) < noise
        return bool(
            same_total and (_setup(got[name]), _setup(got[other])) == (_setup(chosen), _setup(answer[other]))
        )

    # The tariff is assumed by the kind of machine, and the offered totals were all at this answer's.
    pins = _open_work(answer, base, (*_WORK, "site.sector")) | details
    fewest = _fewest(base, pins, holds)
    gone = [f"{field} (was {query[field]})" for field in OF_THE_GPU[name] if field in query]
    notes = (f"Cleared, as they were for the setup before: {one_of(gone, 'and')}.",) if gone else ()
    return Edit(base | (pins if fewest is None else fewest), notes)
