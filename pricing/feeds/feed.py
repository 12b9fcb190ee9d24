"""The interface of a feed, and the harvest that it fills."""

import contextlib
import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pricing.catalog import Catalog
from pricing.feeds.fields import BadField, FeedError, LeftOut, NotFound
from pricing.feeds.http import Client
from pricing.gpus import gpu_table
from pricing.names import UnknownName, shortened
from pricing.rows import ApiPrice, ElectricityPrice, ExchangeRate, HardwarePrice, Offer
from pricing.shapes import InstanceType, instance_types, listed_gpu, node_sizes

OfferKey = tuple[str, str, str, str, int, bool]

_MOST_UNREADABLE_SHARE = 0.25  # More than this is a changed format, not a few bad rows.
_EXAMPLES = 5


def offer_key(offer: Offer) -> OfferKey:
    return (
        offer.provider,
        offer.instance,
        offer.region,
        offer.plan,
        offer.commitment_months,
        offer.marketplace,
    )


@dataclass(frozen=True, slots=True)
class Feed:
    name: str
    origin: str  # scheme and host
    source: str  # starts the `source` of each row that it reads
    read: Callable[[Client, "Harvest"], None]
    key_variable: str = ""
    needs_key: bool = False
    rate: tuple[int, float] = (5, 1)  # calls, seconds
    family: str = ""  # the feed that it is a part of
    judged_whole: bool = False  # Its providers have too few rows each to tell truncation from change.
    size: int = 1  # It may take this many times the usual requests and time.

    def has_read(self, offer: Offer) -> bool:
        """Bundled rows carry the label of the feed that renews them, but may come from elsewhere."""
        return offer.source.startswith(self.source)

    @property
    def label(self) -> str:
        """What its rows have in their `feed` column."""
        return self.family or self.name


class Harvest:
    """What one run of a feed found, and what it could not use."""

    def __init__(self, feed: Feed, catalog: Catalog, today: datetime.date) -> None:
        self.feed, self.catalog, self.today = feed, catalog, today
        self.offers: dict[OfferKey, Offer] = {}
        self.summed: set[OfferKey] = set()  # offers added up from the prices of their parts
        self.electricity: list[ElectricityPrice] = []
        self.rates: list[ExchangeRate] = []
        self.hardware: list[HardwarePrice] = []
        self.api_prices: dict[tuple[str, str], ApiPrice] = {}  # by model and provider
        self.failures: list[str] = []
        self.notes: list[str] = []
        self.unreadable: Counter[str] = Counter()
        self._left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def each(self, rows: Iterable[Any], read_row: Callable[[Any], object]) -> None:
        """Read rows one by one, counting those that cannot be used. `read_row` is true for a row of ours."""
        understood, unreadable = 0, Counter[str]()
        for row in rows:
            try:
                understood += bool(read_row(row))
            except LeftOut as reason:
                self._left_out[reason.args[0]][shortened(reason.args[1]) if reason.args[1:] else ""] += 1
                understood += 1
            except BadField as fault:
                unreadable[str(fault)] += 1
        total = understood + unreadable.total()
        if unreadable.total() > total * _MOST_UNREADABLE_SHARE:
            [(commonest, _)] = unreadable.most_common(1)
            raise FeedError(f"{unreadable.total():,} of {total:,} rows cannot be understood: {commonest}")
        self.unreadable += unreadable

    @contextlib.contextmanager
    def part(self, name: str) -> Iterator[None]:
        """One document of several. Its failure costs only its own rows, and its absence is no failure."""
        offers, prices = dict(self.offers), list(self.electricity)
        try:
            yield
        except NotFound:
            self.notes.append(f"{name}: not found (HTTP 404)")
        except FeedError as error:
            self.offers, self.electricity = offers, prices
            self.failures.append(f"{name}: {error}")

    def gpu(self, provider: str, name: str, vram_gb: float | None = None) -> tuple[str, str]:
        try:
            return listed_gpu(self.catalog, provider, name, vram_gb)
        except UnknownName:
            raise LeftOut("unknown GPU", name) from None

    def instance_type(self, provider: str, name: str) -> InstanceType:
        known = instance_types(self.catalog, provider)
        if name not in known:
            raise LeftOut("unknown or shared GPU", name)
        return known[name]

    def add(
        self, shape: InstanceType, plan: str, hourly_price: float, region: str = "", **more: Any
    ) -> Offer:
        """Add an instance's price. Of several for one region, as from its zones, the lowest stays."""
        columns = {"source": self.feed.source, "date": self.today, "feed": self.feed.label, **more}
        offer = Offer(
            shape.provider,
            shape.name,
            region,
            plan,
            shape.gpu,
            shape.gpu_count,
            round(hourly_price, 6),
            **columns,
        )
        if offer.hourly_price <= 0:
            raise LeftOut("no price")
        known = self.offers.setdefault(offer_key(offer), offer)
        if offer.hourly_price < known.hourly_price:
            self.offers[offer_key(offer)] = offer
        return offer

    def shape(
        self, provider: str, gpu: str, gpu_count: int, name: str = "", marketplace: bool = False
    ) -> InstanceType:
        """A machine that the catalog may not list. Without a name it gets one that every feed agrees on."""
        for known in () if name else instance_types(self.catalog, provider).values():
            if (known.gpu, known.gpu_count) == (gpu, gpu_count):
                return known
        tier = (" Community" if marketplace else " Secure") if provider == "runpod" else ""
        name = name or f"{gpu_count}x {gpu_table(self.catalog).by_id[gpu].name}{tier}"
        return InstanceType(provider, name, gpu, gpu_count, self.feed.source, self.today)

    def add_per_gpu(
        self,
        provider: str,
        gpu: str,
        plan: str,
        price_per_gpu: float,
        *,
        marketplace: bool,
        sizes: Sequence[int] = (),
        note: str = "",
        **more: Any,
    ) -> None:
        """Multiply a per-GPU price out, for the node sizes that the reply or else the catalog shows."""
        counts = sizes or node_sizes(self.catalog).get((provider, gpu, marketplace))
        if counts == ():
            raise LeftOut("priced without its host", f"{provider} {gpu}")
        for count in counts or (1,):
            how = f"{count} times the price per GPU." if count > 1 else ""
            notes = f"{note} {how if counts else 'Priced per GPU; node size not stated.'}".strip()
            shape = self.shape(provider, gpu, count, marketplace=marketplace)
            self.add(shape, plan, price_per_gpu * count, marketplace=marketplace, note=notes, **more)

    def row_count(self) -> int:
        return sum(map(len, (self.offers, self.electricity, self.rates, self.hardware, self.api_prices)))

    def unused_count(self) -> int:
        return self.unreadable.total() + sum(names.total() for names in self._left_out.values())

    def unused(self) -> list[str]:
        """A line for each reason that rows were left out."""
        lines = [f"{count:,} not understood: {reason}" for reason, count in self.unreadable.items()]
        for reason, names in self._left_out.items():
            named = sorted(filter(None, names))
            rest = f" and {len(named) - _EXAMPLES} more" if len(named) > _EXAMPLES else ""
            examples = f" ({', '.join(named[:_EXAMPLES])}{rest})" if named else ""
            lines.append(f"{names.total():,} left out: {reason}{examples}")
        return lines
