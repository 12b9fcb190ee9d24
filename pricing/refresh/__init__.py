"""Reading feeds side by side, and publishing what passes as one new snapshot."""

import contextlib
import datetime
import os
import queue
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pricing.catalog import Catalog
from pricing.feeds.feed import Feed, Harvest
from pricing.feeds.fields import FeedError
from pricing.feeds.http import Client, Limits
from pricing.offers import DOUBTFUL_AGE_DAYS
from pricing.refresh.judging import Findings
from pricing.refresh.merge_api_prices import merge_api_prices
from pricing.refresh.merge_hardware import merge_hardware
from pricing.refresh.merge_offers import merge_offers
from pricing.refresh.merge_rates import merge_electricity, merge_exchange_rates
from pricing.rows import ApiPrice, ElectricityPrice, ExchangeRate, HardwarePrice, Offer
from pricing.snapshots import FeedOutcome, Update, load_catalog, publish
from pricing.tables import Row

LIMITS = Limits()
_CLOUDS_TO_COMPARE = 5
_REFRESHED: tuple[type[Row], ...] = (Offer, ElectricityPrice, ExchangeRate, HardwarePrice, ApiPrice)
# These tables have one feed each, and so no column for it.
_SOLE_FEEDS: dict[str, type[Row]] = {"ecb": ExchangeRate, "litellm": ApiPrice}

Progress = Callable[[str, str, bool], None]  # a feed's name, what it is doing, and whether it has ended
_Tables = dict[type[Row], Sequence[Any]]


@dataclass(frozen=True, slots=True)
class FeedReport:
    """How a feed went: `ok`, `partial` (some plans failed), `failed` or `skipped`."""

    name: str
    status: str
    date: datetime.date | None  # of the newest rows that it gave, or else of those that it would renew
    findings: Findings


@dataclass(frozen=True, slots=True)
class RefreshReport:
    previous_id: str
    catalog: Catalog
    feeds: tuple[FeedReport, ...]

    @property
    def failed(self) -> list[FeedReport]:
        return [feed for feed in self.feeds if feed.findings.failures]

    @property
    def date_held_back(self) -> bool:
        """Whether too few clouds are fresh for the catalog to take the date of its newest offers."""
        return any(offer.date > self.catalog.date for offer in self.catalog.rows(Offer))


def refresh(
    feeds: Sequence[tuple[Feed, str]],
    *,
    accept: Collection[str] = (),
    progress: Progress = lambda name, event, ended: None,
) -> RefreshReport:
    """Read each feed from its address. Those named in `accept` are believed even if they look implausible.

    A feed's failure is in the report. Raises `SnapshotError` where the data folder cannot be written.
    """
    catalog = load_catalog()
    today = _today()
    runnable = [(feed, url) for feed, url in feeds if _key(feed) or not feed.needs_key]
    harvests = _read_all(runnable, catalog, today, progress)
    reports: list[FeedReport] = []
    previous_id = catalog.id

    def update(newest: Catalog) -> Update:
        nonlocal previous_id
        previous_id = newest.id
        tables: _Tables = {table: newest.rows(table) for table in _REFRESHED}
        for feed, _ in feeds:
            judge = not {feed.name, feed.label} & set(accept)
            reports.append(_merge(feed, harvests.get(feed.name), tables, judge))
        outcomes = {
            each.name: FeedOutcome(
                each.status, each.date, "; ".join(each.findings.failures + each.findings.notes)
            )
            for each in reports
        }
        return Update(tables, _catalog_date(newest.date, tables[Offer]), outcomes)

    published = publish(update)
    return RefreshReport(previous_id, published, tuple(reports))


def _catalog_date(before: datetime.date, offers: Sequence[Offer]) -> datetime.date:
    """The date of the newest offer, but never so late that only a few clouds' prices count as current.

    Offers grow doubtful by their age against this date. If one feed could move it at will, that
    provider alone would set every verdict, and the warning about an old catalog would be gone.
    """
    listed = [offer for offer in offers if offer.plan == "on_demand" and not offer.marketplace]
    by_cloud = {offer.provider: offer.date for offer in sorted(listed, key=lambda offer: offer.date)}
    freshest = sorted(by_cloud.values())[-_CLOUDS_TO_COMPARE:]
    latest = min(freshest, default=before) + datetime.timedelta(days=DOUBTFUL_AGE_DAYS)
    return max(before, min(max((offer.date for offer in offers), default=before), latest))


def _today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def _key(feed: Feed) -> str:
    return os.environ.get(feed.key_variable, "").strip() if feed.key_variable else ""


def _read_all(
    feeds: Sequence[tuple[Feed, str]], catalog: Catalog, today: datetime.date, progress: Progress
) -> Mapping[str, Harvest]:
    # Daemon threads rather than a pool: a host that drips its headers, or Ctrl-C, must not hold up the exit.
    events: queue.SimpleQueue[tuple[str, str | Harvest]] = queue.SimpleQueue()

    def run(feed: Feed, url: str) -> None:
        client = Client(
            feed.origin,
            url,
            LIMITS.times(feed.size),
            key=_key(feed),
            rate=feed.rate,
            on_event=lambda event: events.put((feed.name, event)),
        )
        events.put((feed.name, _read(client, Harvest(feed, catalog, today))))

    for feed, url in feeds:
        threading.Thread(target=run, args=(feed, url), daemon=True).start()
        progress(feed.name, "reading", False)
    harvests: dict[str, Harvest] = {}
    total_s = LIMITS.total_s * max((feed.size for feed, _ in feeds), default=1)
    deadline = time.monotonic() + total_s + LIMITS.silence_s
    while len(harvests) < len(feeds) and (left_s := deadline - time.monotonic()) > 0:
        try:
            name, event = events.get(timeout=min(left_s, 1))
        except queue.Empty:
            continue
        if isinstance(event, Harvest):
            harvests[name] = event
            progress(name, f"read {event.row_count():,} prices" if event.row_count() else "failed", True)
        else:
            progress(name, event, False)
    for feed, _ in feeds:
        if feed.name not in harvests:
            harvests[feed.name] = _failed(Harvest(feed, catalog, today), f"it takes more than {total_s:g} s")
    return harvests


def _failed(harvest: Harvest, why: str) -> Harvest:
    empty = Harvest(harvest.feed, harvest.catalog, harvest.today)
    empty.failures.append(why)
    return empty


def _read(client: Client, harvest: Harvest) -> Harvest:
    try:
        with contextlib.closing(client):
            harvest.feed.read(client, harvest)
    except FeedError as error:
        return _failed(harvest, str(error))
    except Exception as error:  # One feed's surprise must not stop the others. Its text may quote the key.
        return _failed(harvest, f"the reply could not be read ({type(error).__name__})")
    if not harvest.row_count() and not harvest.failures:
        harvest.failures.append("the reply holds no usable rows")
    return harvest


def _merge(feed: Feed, harvest: Harvest | None, tables: _Tables, judge: bool) -> FeedReport:
    """Put what passes of one harvest into `tables`."""
    if harvest is None:
        skipped = Findings(notes=[f"skipped, because {feed.key_variable} is not set"])
        return FeedReport(feed.name, "skipped", _date_of_rows(feed, tables), skipped)
    findings = Findings(
        held=harvest.unused_count(), failures=list(harvest.failures), notes=harvest.notes + harvest.unused()
    )
    if harvest.offers:
        tables[Offer] = merge_offers(tables[Offer], harvest, findings, judge=judge)
    if harvest.electricity:
        tables[ElectricityPrice] = merge_electricity(tables[ElectricityPrice], harvest, findings, judge=judge)
    if harvest.rates:
        tables[ExchangeRate] = merge_exchange_rates(tables[ExchangeRate], harvest, findings, judge=judge)
    if harvest.hardware:
        tables[HardwarePrice] = merge_hardware(tables[HardwarePrice], harvest, findings, judge=judge)
    if harvest.api_prices:
        tables[ApiPrice] = merge_api_prices(tables[ApiPrice], harvest, findings, judge=judge)
    if findings.outranked:
        findings.notes.append(
            f"{findings.outranked:,} not needed: the catalog has newer or more direct prices"
        )
    status = "ok" if not findings.failures else "partial" if findings.accepted else "failed"
    return FeedReport(feed.name, status, findings.newest or _date_of_rows(feed, tables), findings)


def _date_of_rows(feed: Feed, tables: _Tables) -> datetime.date | None:
    if feed.name in _SOLE_FEEDS:
        rows = tables[_SOLE_FEEDS[feed.name]]
    else:
        offers = [offer for offer in tables[Offer] if feed.name in (feed.label, offer.provider)]
        others = (*tables[ElectricityPrice], *tables[HardwarePrice])
        rows = [row for row in (*offers, *others) if row.feed == feed.label]
    return max((row.date for row in rows), default=None)
