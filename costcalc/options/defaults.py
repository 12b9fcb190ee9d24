"""Settling an option's terms: the user's figure where there is one, else a default that knows its source."""

import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from costcalc.hardware.candidates import Candidates
from costcalc.inputs.notes import Source
from costcalc.inputs.settle import Inputs
from costcalc.model.terms import Terms
from costcalc.model.units import Numbers
from costcalc.options.option import Option
from pricing.catalog import Catalog, per_catalog
from pricing.defaults import defaults

S = TypeVar("S", bound=Candidates)
T = TypeVar("T", bound=Terms)

Settled = dict[str, Numbers]  # the terms so far, by name


@per_catalog
def _sources(catalog: Catalog) -> dict[str, Source]:
    return {name: Source(row.origin, row.source, row.date) for name, row in defaults(catalog).items()}


def from_catalog(inputs: Inputs, name: str) -> Source:
    return _sources(inputs.catalog)[name]


class Default(NamedTuple, Generic[S]):
    field: str
    value: Callable[[Inputs, S, Settled], Numbers] | None = None  # of all candidates; else the terms' own
    source: Callable[[Inputs, S], Source | None] | None = None  # of the one picked; None: not worth stating


class Settler(Generic[S, T]):
    """A term is given by the field of its name in one of `groups`."""

    def __init__(self, terms: type[T], groups: tuple[str, ...], *usual: Default[S]) -> None:
        self.terms: type[T] = terms
        self._groups = [attrgetter(group) for group in groups]
        self._names = frozenset(terms.__annotations__)
        # Interned, or each name would be compared as text with every argument of `terms`.
        named = [(sys.intern(each.field.partition(".")[2]), each) for each in usual]
        self._values = [(name, each.value) for name, each in named if each.value]
        self._sources = [(name, each.field, each.source) for name, each in named]

    def _given(self, inputs: Inputs) -> Settled:
        given = {}
        for group in self._groups:
            for name, value in vars(group(inputs.request)).items():
                if name in self._names and value is not None:
                    given[name] = value
        return given

    def settle(self, inputs: Inputs, setup: S, **fixed: Any) -> T:
        settled = {"relative_speed": setup.speed, **self._given(inputs), **fixed}
        if inputs.runs and (own := self._groups[0](inputs.request).tokens_per_s):
            settled["relative_speed"] = own / inputs.runs.reference_tokens_per_s
        for name, value_of in self._values:
            if name not in settled:
                settled[name] = value_of(inputs, setup, settled)
        return self.terms(**settled)

    def note(self, inputs: Inputs, option: Option[S, T]) -> None:
        """Record the defaults of the one picked among the assumptions."""
        given, assume, (setup, terms, *_) = self._given(inputs), inputs.notes.assume, option
        for name, field, source_of in self._sources:
            if name in given:
                continue
            if source_of is None:
                assume(field, getattr(terms, name))
            elif source := source_of(inputs, setup):
                assume(field, getattr(terms, name), source.origin, source.source, source.date)
