"""The fields that one question takes, and the checking of a request against them."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from marshmallow import EXCLUDE, Schema, ValidationError

from costcalc.errors import FieldError, Refusal
from costcalc.inputs.asked import unknown_names
from costcalc.inputs.fields import Fields
from costcalc.inputs.notes import Json
from costcalc.inputs.request import OF_RUNS, REQUEST, RESERVED, TRAFFIC, Request
from costcalc.schemas.rules import Rule
from pricing.names import UnknownName, name_key, nearest, one_of

MOST_UNKNOWN_NAMES = 50  # each costs a search for the nearest real one
# What people call a field whose name it does not resemble. Only suggested, never taken.
_OTHER_WORDS = {
    **dict.fromkeys(("country", "state", "city"), "site.location"),
    **dict.fromkeys(("qps", "rps"), "workload.requests_per_s"),
    "tariff": "site.electricity_price",
    "interest": "buy.loan_rate",
}
_SCHEMAS_KEPT = 512
_OF_TRAFFIC = {"api", *TRAFFIC, *(name.partition(".")[2] for name in TRAFFIC)} - {
    name.rpartition(".")[2] for name in REQUEST
}


class Checked(NamedTuple):
    request: Request
    given: Json  # every field that the user gave, by dotted name, those outside `Request` too


def _to_request(loaded: Json) -> Request:
    return Request(
        **{
            name: Request.GROUPS[name](**value) if name in Request.GROUPS else value
            for name, value in loaded.items()
            if name in Request._fields
        }
    )


def nested(given: Json) -> Json:
    """Dotted names as a JSON request."""
    document: Json = {}
    for dotted, value in given.items():
        group, _, name = dotted.rpartition(".")
        (document.setdefault(group, {}) if group else document)[name] = value
    return document


def printable(name: object) -> str:
    """A user's own spelling of a field's name, safe to send back."""
    return "".join(char if char.isprintable() else "?" for char in str(name)[:80])


def _meanings(fields: Fields) -> dict[str, list[str]]:
    """The fields by each spelling's key. A spelling stays with the earliest release that had it."""
    meanings: dict[str, list[str]] = {}
    for release in sorted({field.release for field in fields.values()}):
        names = [name for name, field in fields.items() if field.release == release]
        added: dict[str, list[str]] = defaultdict(list)
        for dotted in names:
            added[name_key(dotted.rpartition(".")[2])].append(dotted)
        if "workload.gpu_count" in names:
            added["gpucount"] = ["workload.gpu_count"]
        added |= {name_key(dotted): [dotted] for dotted in names}
        meanings |= {key: meant for key, meant in added.items() if key not in meanings}
    return meanings


class Form:
    def __init__(self, fields: Fields, rules: Sequence[Rule] = ()) -> None:
        self.fields, self.rules = fields, rules
        self.groups = {name.partition(".")[0] for name in fields if "." in name}
        self._meanings = _meanings(fields)
        self._hints = {word: name for word, name in _OTHER_WORDS.items() if name in fields}
        self._hints |= {key: one_of(names) for key, names in self._meanings.items()}
        self._schema_of = functools.lru_cache(_SCHEMAS_KEPT)(self._build_schema)

    def _build_schema(self, names: frozenset[str]) -> Schema:
        """Of the given fields alone: a schema visits each of its fields, and a request gives few of them."""
        return Schema.from_dict({name: self.fields[name] for name in names})(unknown=EXCLUDE)

    def meanings(self, name: str) -> list[str]:
        """The fields that a name could be, whatever its case and spacing, with or without its group."""
        return [name] if name in self.fields else self._meanings.get(name_key(name[:200]), [])

    def resolve(self, name: str) -> str:
        """The dotted name of the one field meant. Raises `UnknownName`."""
        found = self.meanings(name)
        if len(found) > 1:
            raise UnknownName(f"Several fields have this name. Write {one_of(found)}.")
        if not found:
            raise UnknownName(self.why_unknown(name))
        return found[0]

    def why_unknown(self, name: str) -> str:
        if name in _OF_TRAFFIC and "api" not in self.groups:
            return "This question does not take traffic or an API. Leave it out, or ask /v1/compare."
        if self.fields and any(name in (each, each.partition(".")[2]) for each in OF_RUNS):
            return "This field is for a training run, which /v1/compare prices. Leave it out here."
        if not self.fields or (name in REQUEST and not self.meanings(name.rpartition(".")[2])):
            return "This field has no bearing on this question. Leave it out."
        if {name, f"rent.{name}"} & (RESERVED.keys() - self.fields.keys()):
            return (
                "Only a fleet mixes reservations in. Here give rent.hourly_price with rent.commitment_months."
            )
        near = self.meanings(name.rpartition(".")[2]) or nearest(name_key(name[:200]), self._hints, 1)
        return f"There is no such field. Did you mean {one_of(near)}?"

    def flatten(self, document: object) -> tuple[Json, list[FieldError]]:
        """A JSON request by dotted name, and what is wrong with its names. A null is a field left out."""
        if not isinstance(document, dict):
            raise Refusal.of("body", 'Send a JSON object, such as {"workload": {"utilization": 0.5}}.')
        values: Json = {}
        errors, unknown = [], []
        for key, value in document.items():
            if key not in self.groups:
                if key in self.fields and "." not in key:
                    values[key] = value
                else:
                    unknown.append(str(key))
            elif isinstance(value, dict):
                values.update((f"{key}.{name}", member) for name, member in value.items())
            elif value is not None:
                errors.append(FieldError(key, "This is a group of fields. Write it as a JSON object."))
        unknown += [name for name in values if name not in self.fields]
        errors += [
            FieldError(printable(name), self._misplaced(name)) for name in unknown[:MOST_UNKNOWN_NAMES]
        ]
        return {name: value for name, value in values.items() if name in self.fields}, errors

    def _misplaced(self, name: str) -> str:
        if name in self.fields:
            group, _, member = name.partition(".")
            return f'JSON is nested. Write {{"{group}": {{"{member}": …}}}}.'
        if self.groups and "." not in name and not self.meanings(name) and name not in _OF_TRAFFIC:
            (near,) = nearest(name_key(name[:200]), {group: group for group in self.groups} | self._hints, 1)
            return f"There is no such field. Did you mean {near}?"
        return self.why_unknown(name)

    def check(self, values: Json, earlier: Iterable[FieldError] = ()) -> Checked:
        """Check values by dotted name. Refuses with all errors at once, the `earlier` ones first."""
        errors = list(earlier)
        given: Json = {error.field: None for error in errors if error.field in self.fields}
        values = {name: value for name, value in values.items() if value is not None}
        loaded: Any  # nested, as marshmallow reads a dotted name
        try:
            loaded = self._schema_of(frozenset(values)).load(values)
        except ValidationError as error:
            loaded, faults = error.valid_data, error.messages_dict
            errors += [FieldError(name, faults[name][0]) for name in values if name in faults]
        for name in values:
            group, _, member = name.rpartition(".")
            given[name] = (loaded.get(group, {}) if group else loaded).get(member)
        for rule in self.rules:
            errors += rule(given)
        request = _to_request(loaded)
        if errors:
            raise Refusal(errors + unknown_names(request))
        return Checked(request, given)

    def load(self, document: object) -> Checked:
        return self.check(*self.flatten(document))
