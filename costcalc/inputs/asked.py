"""What every question starts from: a catalog, a currency, a place, and the request's names looked up."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from costcalc.errors import FieldError, Refusal
from costcalc.inputs import wording
from costcalc.inputs.model_size import named_model
from costcalc.inputs.notes import Notes
from costcalc.inputs.request import Request
from pricing.catalog import Catalog
from pricing.currencies import per_usd, rate_row
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.hardware import prebuilt_prices
from pricing.hardware.evidence import CurrentPrice
from pricing.names import UnknownName
from pricing.places import Place, match_place
from pricing.providers import Site, match_instance, match_provider, match_region
from pricing.snapshots import load_catalog

T = TypeVar("T")

STALE_CATALOG_DAYS = 30


@dataclass(eq=False)  # never changed once made; to freeze it would treble the time to make one
class Asked:
    """A request with its names looked up in a catalog, and the notes that its answer will carry."""

    request: Request
    catalog: Catalog
    notes: Notes
    currency: str
    per_usd: float
    place: Place | None
    reference_gpu: GpuMatch | None
    buy_gpu: GpuMatch | None
    rent_gpu: GpuMatch | None
    providers: frozenset[str]
    regions: frozenset[Site]
    instances: frozenset[str]
    prebuilt: str  # the name of a whole machine in `buy.gpu`, which `buy_gpu` is then the card of

    def money(self, amount: float) -> str:
        return wording.money(amount, self.currency)

    @property
    def country(self) -> str:
        return (self.place.country or self.place.id) if self.place else "US"

    def with_fields(self, **groups: dict[str, Any]) -> Self:
        """As if these fields had been given, or with None left out. Names are not looked up again."""
        changed = {name: getattr(self.request, name)._replace(**fields) for name, fields in groups.items()}
        return replace(self, request=self.request._replace(**changed))

    def apart(self) -> Self:
        """With empty notes of its own, for what should not reach the answer unsorted."""
        return replace(self, notes=Notes())


def today() -> datetime.date:
    return datetime.datetime.now().date()


def open_catalog(catalog_id: str | None) -> Catalog:
    try:
        return load_catalog(catalog_id)
    except UnknownName as error:
        raise Refusal.of("catalog", str(error)) from None


class Names:
    """Looks names up and gathers those that are unknown, so that all are refused at once."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.errors: list[FieldError] = []

    def one(self, field: str, match: Callable[[Catalog, str], T], name: str | None) -> T | None:
        if name is None:
            return None
        try:
            return match(self.catalog, name)
        except UnknownName as error:
            self.errors.append(FieldError(field, str(error)))
            return None

    def each(self, field: str, match: Callable[[Catalog, str], T], names: tuple[str, ...] | None) -> list[T]:
        if not names:
            return []
        return [found for name in names if (found := self.one(field, match, name)) is not None]

    def refuse_unknown(self) -> None:
        if self.errors:
            raise Refusal(self.errors)


def _exchange_rate(request: Request, names: Names, notes: Notes) -> float:
    currency = request.currency or "USD"
    if request.exchange_rate is not None or currency == "USD":
        return request.exchange_rate or 1.0
    row = names.one("currency", rate_row, currency)
    if row is None:
        return 1.0
    return notes.assume("exchange_rate", per_usd(names.catalog, currency), "catalog", row.source, row.date)


def _card_of(prebuilt: tuple[CurrentPrice, ...]) -> GpuMatch:
    """A machine that is sold with several kinds of card means its cheapest."""
    gpu = min(prebuilt, key=lambda price: price.price).gpu
    return GpuMatch(gpu, gpu, (gpu,))


def look_up(request: Request, catalog: Catalog | None = None) -> Asked:
    """Look every name up. `catalog` stands in for the newest one, as when a batch must not straddle two."""
    if catalog is None or request.catalog is not None:
        catalog = open_catalog(request.catalog)
    names, notes, rent = Names(catalog), Notes(), request.rent
    prebuilt = prebuilt_prices(catalog, request.buy.gpu) if request.buy.gpu else ()
    asked = Asked(
        request,
        catalog,
        notes,
        request.currency or "USD",
        _exchange_rate(request, names, notes),
        names.one("site.location", match_place, request.site.location),
        names.one("workload.reference_gpu", match_gpu, request.workload.reference_gpu),
        _card_of(prebuilt) if prebuilt else names.one("buy.gpu", match_gpu, request.buy.gpu),
        names.one("rent.gpu", match_gpu, rent.gpu),
        frozenset(names.each("rent.providers", match_provider, rent.providers)),
        frozenset().union(*names.each("rent.regions", match_region, rent.regions)),
        frozenset(names.each("rent.instances", match_instance, rent.instances)),
        (request.buy.gpu or "") if prebuilt else "",
    )
    names.one("workload.model", named_model, request.workload.model)
    names.refuse_unknown()
    return asked


def unknown_names(request: Request) -> list[FieldError]:
    """What the catalog has against a request that is refused anyway."""
    try:
        look_up(request)
    except Refusal as refusal:
        return refusal.errors
    return []


def warn_of_stale_catalog(asked: Asked) -> None:
    age_days = (today() - asked.catalog.date).days
    if age_days > STALE_CATALOG_DAYS:
        asked.notes.warn(
            "catalog_stale",
            f"These prices are {age_days} days old, and GPU prices move by the week. "
            "Run `costcalc prices refresh` for current rents.",
        )
