"""Judging and merging purchase prices. A feed keeps one for each month of the last year."""

import datetime
from collections.abc import Hashable, Sequence

from pricing.catalog import Catalog
from pricing.feeds.feed import Harvest
from pricing.hardware import current_prices
from pricing.hardware.series import line_of, month_of
from pricing.own.effective import in_net_dollars
from pricing.refresh.judging import Findings, within
from pricing.rows import HardwarePrice

_POSSIBLE = (10, 200_000)  # dollars, euros or pounds for a card
_FACTOR = 3
_KEPT = datetime.timedelta(days=366)


def merge_hardware(
    known: Sequence[HardwarePrice], harvest: Harvest, findings: Findings, *, judge: bool
) -> list[HardwarePrice]:
    fed = sorted((row for row in known if row.feed), key=lambda row: row.date)
    last_price = {line_of(row): row.price for row in fed}
    months: dict[Hashable, HardwarePrice] = {month_of(row): row for row in fed}
    for country in dict.fromkeys(row.country for row in harvest.hardware):
        reply = [row for row in harvest.hardware if row.country == country]
        wild = {
            row: f"{row.gpu} at {row.price:g} {row.currency}"
            for row in reply
            if not _POSSIBLE[0] <= row.price <= _POSSIBLE[1] or (judge and _is_far_off(harvest.catalog, row))
        }
        if findings.too_wild(country, list(wild.values()), len(reply)):
            continue
        for row in reply:
            if row not in wild:
                findings.count(row.price, last_price.get(line_of(row)), row.date)
                months[month_of(row)] = row
    if not findings.accepted:
        return list(known)
    recent = [row for row in months.values() if harvest.today - row.date <= _KEPT]
    return [*(row for row in known if not row.feed), *recent]


def _is_far_off(catalog: Catalog, row: HardwarePrice) -> bool:
    """Whether it is unlike every public price of the card, new or used."""
    seen = in_net_dollars(catalog, row)
    peers = [
        each.price
        for each in current_prices(catalog, row.country)
        if each.gpu == row.gpu and not each.system_gpus and not each.own
    ]
    return bool(seen and peers and not any(within(seen.price, peer, _FACTOR) for peer in peers))
