"""What the user says about particular cards, for a list."""

import datetime
from typing import NamedTuple

import numpy as np

from costcalc.errors import FieldError
from costcalc.hardware.filter import among
from costcalc.inputs.asked import Asked, Names
from costcalc.inputs.needs import warn_of_family
from costcalc.model.units import Bools, Floats
from pricing.gpu_names import match_gpu
from pricing.gpus import gpu_table

ByName = tuple[tuple[str, float], ...]  # a number for each of several GPUs, as the user named them


class Cards(NamedTuple):
    """What the user said about particular cards. Arrays are in the order of the GPU table."""

    wanted: Bools
    named: Bools  # these pass the rules that are only an expert's judgement
    own_price: Floats  # NaN where there is none
    released_by: datetime.date | None


def by_gpu(asked: Asked, names: Names, field: str, pairs: ByName) -> dict[int, float]:
    """The user's numbers by index in the GPU table."""
    table, found = gpu_table(asked.catalog), dict[int, float]()
    for name, number in pairs:
        if match := names.one(field, match_gpu, name):
            warn_of_family(asked, field, match)
            if table.index[match.usual] in found:
                twice = f"The {table.by_id[match.usual].name} is given twice. Keep one."
                names.errors.append(FieldError(field, twice))
            found[table.index[match.usual]] = number
    return found


def cards_of(
    asked: Asked, gpus: tuple[str, ...], gpu_prices: ByName, released_by: datetime.date | None
) -> Cards:
    table, names = gpu_table(asked.catalog), Names(asked.catalog)
    only = [table.index[gpu] for match in names.each("gpus", match_gpu, gpus) for gpu in match.members]
    prices = by_gpu(asked, names, "gpu_prices", gpu_prices)
    named = [*only, *prices]
    if asked.buy_gpu:
        named.append(table.index[asked.buy_gpu.usual])
        buy = asked.request.buy
        if named[-1] in prices and (buy.gpu_price, buy.system_price) != (None, None):
            twice = f"The {asked.buy_gpu.name} already has your price under buy. Keep one."
            names.errors.append(FieldError("gpu_prices", twice))
    if asked.rent_gpu:
        named += [table.index[gpu] for gpu in asked.rent_gpu.members]
    names.refuse_unknown()
    own_price = np.full(len(table.rows), np.nan)
    own_price[list(prices)] = list(prices.values())
    is_named = among(len(own_price), named)
    return Cards(is_named | (not only), is_named, own_price, released_by)
