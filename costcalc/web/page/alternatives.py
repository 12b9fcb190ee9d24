"""The other setups that a comparison offers, and the question that puts one of them in the answer."""

from typing import NamedTuple

from costcalc.api.compare import COMPARE
from costcalc.inputs.notes import Json
from costcalc.web.page.edits import OF_THE_GPU, WORK, answer_or_none, assumed, fewest_pins, only, setup
from costcalc.web.page.query import Query, as_text, without

_MOST = 5
_NAMING = {
    "buy": ("buy.gpu", *OF_THE_GPU["buy"]),
    "rent": ("rent.gpu", "rent.instances", *OF_THE_GPU["rent"]),
}


class Alternative(NamedTuple):
    key: str  # for the `choose` parameter
    side: Json
    query: Query  # of the search that found it


def _key(name: str, side: Json) -> str:
    return ":".join(filter(None, (name, side.get("provider"), side["gpu"])))


def _reopened(query: Query, answer: Json, name: str) -> Query:
    """The question with one side left to the search again, and the same work."""
    picked = ("rent.providers",) if name == "rent" and "," not in query.get("rent.providers", "") else ()
    opened = without(query, *_NAMING[name], *picked)
    return opened | only(assumed(answer), WORK[:2], opened)


def alternatives(query: Query, answer: Json, name: str) -> list[Alternative]:
    """Naming a setup ends the search, but whoever has clicked on one wants to be able to click the next."""
    sides = answer["alternatives"][name]
    if not sides and not query.keys().isdisjoint(_NAMING[name]):
        query = _reopened(query, answer, name)
        if (searched := answer_or_none(COMPARE, query)) and searched[name]:
            sides = [searched[name], *searched["alternatives"][name]]
    current = answer[name] and (_key(name, answer[name]), answer[name]["total"])
    found = [Alternative(_key(name, side), side, query) for side in sides]
    return [each for each in found if (each.key, each.side["total"]) != current][:_MOST]


def _pins(name: str, side: Json) -> tuple[Query, Query]:
    """The fields that name a setup, and those that may be needed to narrow it down."""
    if name == "buy":
        named = {"buy.gpu": side["gpu"]}
        details = {"buy.condition": side["condition"], "buy.gpu_count": side["gpu_count"]}
    else:
        named = {"rent.gpu": side["gpu"], "rent.providers": side["provider"]}
        details = {
            "rent.instances": side["instance"],
            "rent.plans": side["plan"],
            "rent.regions": side["region"],
            "rent.commitment_months": side["commitment_months"],
        }
    return named, {field: as_text(value) for field, value in details.items() if value}


def choosing(query: Query, answer: Json, key: str) -> Query:
    """The question whose answer has this alternative in it. One that is no longer offered changes nothing."""
    name = "buy" if key.startswith("buy:") else "rent"
    chosen = next((each for each in alternatives(query, answer, name) if each.key == key), None)
    if chosen is None:
        return query
    other = "rent" if name == "buy" else "buy"
    named, details = _pins(name, chosen.side)
    values = assumed(answer)
    base = (
        chosen.query if chosen.query is query else without(chosen.query, *only(values, WORK, query))
    ) | named
    if name == "buy" and "buy.host_price" not in base and values.get("buy.host_price") == "0":
        details["buy.host_price"] = "0"  # a tight budget was taken to be for the card alone

    def holds(got: Json) -> bool:
        same_total = got[name] and abs(got[name]["total"] - chosen.side["total"]) < 1
        return bool(
            same_total and (setup(got[name]), setup(got[other])) == (setup(chosen.side), setup(answer[other]))
        )

    work = only(values, WORK, base)
    return base | fewest_pins(COMPARE, base, work | details, holds)
