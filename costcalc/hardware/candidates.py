"""Setups as arrays, so that one call narrows or prices them all."""

import functools
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import numpy as np
from numpy import ndarray  # by its own name: `np.ndarray` is slow to look up for every column

from costcalc.model.units import Bools, Ints, Numbers
from pricing.catalog import Catalog
from pricing.gpus import Gpu, gpu_table


@dataclass(frozen=True, eq=False)
class Candidates:
    """Setups to buy or to rent. Each field is an array, or one value that all share, as after `one`."""

    catalog: Catalog
    gpu_known: bool  # False for the user's own hardware, for which the reference GPU only stands in
    gpu_index: Numbers
    gpu_count: Numbers  # paid for
    gpus_used: Numbers
    speed: Numbers  # against the reference setup
    replica_gpus: Numbers = field(default=0, kw_only=True)  # where it serves traffic
    derived: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)  # see `per_setup`
    _part_of: tuple[Self, Numbers] | None = field(default=None, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.gpu_index)

    @property
    def replicas(self) -> Numbers:
        """Those that one setup has room for."""
        return self.gpus_used // self.replica_gpus

    @property
    def gpu(self) -> Gpu | None:
        """Of the one picked."""
        gpu: Gpu | None = gpu_table(self.catalog).rows[self.gpu_index] if self.gpu_known else None
        return gpu

    def one(self, index: int) -> Self:
        """Picked once from a whole list, for all the parts of it that searches keep."""
        picked: Self | None = self.derived.get(index)
        if picked is None:
            if self._part_of:
                whole, places = self._part_of
                picked = whole.one(places.item(index))
            else:
                picked = self._of(
                    {k: v.item(index) if type(v) is ndarray else v for k, v in vars(self).items()}
                )
            self.derived[index] = picked
        return picked

    def only(self, which: Bools | Ints) -> Self:
        places = which.nonzero()[0] if which.dtype == np.bool_ else which
        columns = {k: v[places] if type(v) is ndarray else v for k, v in vars(self).items()}
        return self._of(columns, (self, places))

    def best_first(self) -> Self:
        """The faster and larger first, so that they win a tie."""
        return self.only(np.lexsort((-gpu_table(self.catalog).vram_gb[self.gpu_index], -self.speed)))

    def changed(self, **columns: Any) -> Self:
        return self._of(vars(self) | columns)

    def joined(self, others: Sequence[Self]) -> Self:
        arrays = (name for name, column in vars(self).items() if type(column) is ndarray)
        return self.changed(
            **{name: np.concatenate([getattr(part, name) for part in (self, *others)]) for name in arrays}
        )

    def _of(self, columns: dict[str, Any], part_of: tuple[Self, Numbers] | None = None) -> Self:
        columns["derived"], columns["_part_of"] = {}, part_of
        made = object.__new__(type(self))
        object.__setattr__(made, "__dict__", columns)
        return made


P = ParamSpec("P")
S = TypeVar("S", bound=Candidates)
T = TypeVar("T")


def per_setup(build: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """As `per_catalog`, for what follows from a setup or a list of them. It lasts as long as they do."""

    @functools.wraps(build)
    def get(setups: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (build, args) if args else build
        if key not in setups.derived:
            setups.derived[key] = build(setups, *args, **kwargs)
        found: T = setups.derived[key]
        return found

    return get


@per_setup
def slowest(setups: Candidates) -> float:
    return float(setups.speed.min())
