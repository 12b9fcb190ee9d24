"""Setups as arrays, so that one call narrows or prices them all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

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
    _picked: dict[int, Self] = field(default_factory=dict, init=False, repr=False)
    _part_of: tuple[Self, Numbers] | None = field(default=None, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.gpu_index)

    @property
    def gpu(self) -> Gpu | None:
        """Of the one picked."""
        gpu: Gpu | None = gpu_table(self.catalog).rows[self.gpu_index] if self.gpu_known else None
        return gpu

    def one(self, index: int) -> Self:
        """Picked once from a whole list, for all the parts of it that searches keep."""
        if self._part_of:
            whole, places = self._part_of
            return whole.one(places.item(index))
        if index not in self._picked:
            row = {k: v.item(index) if type(v) is np.ndarray else v for k, v in vars(self).items()}
            self._picked[index] = self._of(row)
        return self._picked[index]

    def only(self, which: Bools | Ints) -> Self:
        places = which.nonzero()[0] if which.dtype == np.bool_ else which
        columns = {k: v[places] if type(v) is np.ndarray else v for k, v in vars(self).items()}
        return self._of(columns, (self, places))

    def changed(self, **columns: Any) -> Self:
        return self._of(vars(self) | columns)

    def joined(self, others: Sequence[Self]) -> Self:
        arrays = (name for name, column in vars(self).items() if type(column) is np.ndarray)
        return self.changed(
            **{name: np.concatenate([getattr(part, name) for part in (self, *others)]) for name in arrays}
        )

    def _of(self, columns: dict[str, Any], part_of: tuple[Self, Numbers] | None = None) -> Self:
        columns["_picked"], columns["_part_of"] = {}, part_of
        made = object.__new__(type(self))
        object.__setattr__(made, "__dict__", columns)
        return made
