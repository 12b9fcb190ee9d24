"""Judging and merging electricity prices, sector by sector, and exchange rates. None is ever removed."""

from collections.abc import Sequence

from pricing.feeds.feed import Harvest
from pricing.refresh.judging import Findings, within
from pricing.rows import SECTORS, ElectricityPrice, ExchangeRate

_POSSIBLE_PER_KWH = (0.005, 3.0)  # dollars or euros
_POSSIBLE_PER_EUR = (0.01, 1e7)
_ELECTRICITY_FACTOR = 3
_RATE_FACTOR = 2
_LEAST_SHARE = 0.1  # Low, since the places and currencies that a reply lacks keep their rows.


def merge_electricity(
    known: Sequence[ElectricityPrice], harvest: Harvest, findings: Findings, *, judge: bool
) -> list[ElectricityPrice]:
    rows = {(row.location, row.sector): row for row in known}
    for sector in SECTORS:
        reply = [row for row in harvest.electricity if row.sector == sector]
        expected = sum(row.sector == sector and row.feed == harvest.feed.name for row in known)
        if not reply:
            findings.notes.append(f"{sector}: not in the reply, so {expected} prices keep their old date")
        elif judge and len(reply) < expected * _LEAST_SHARE:
            findings.too_few(sector, f"{len(reply)} of {expected} places")
        else:
            old = {row: rows.get((row.location, sector)) for row in reply}
            wild = {
                row: f"{row.location} at {row.price_per_kwh:g} {row.currency}"
                for row, was in old.items()
                if not _is_plausible(row, was if judge else None)
            }
            if findings.too_wild(sector, list(wild.values()), len(reply)):
                continue
            for row, was in old.items():
                if was and was.date > row.date:
                    findings.outranked += 1
                elif row not in wild:
                    findings.count(row.price_per_kwh, was.price_per_kwh if was else None, row.date)
                    rows[row.location, sector] = row
    return list(rows.values())


def _is_plausible(row: ElectricityPrice, was: ElectricityPrice | None) -> bool:
    least, most = _POSSIBLE_PER_KWH
    if (
        was
        and was.currency == row.currency
        and not within(row.price_per_kwh, was.price_per_kwh, _ELECTRICITY_FACTOR)
    ):
        return False
    return least <= row.price_per_kwh <= most


def merge_exchange_rates(
    known: Sequence[ExchangeRate], harvest: Harvest, findings: Findings, *, judge: bool
) -> list[ExchangeRate]:
    rows, reply = {row.currency: row for row in known}, harvest.rates
    old_rates = {row.currency: row.per_eur for row in known}
    least, most = _POSSIBLE_PER_EUR
    wild = {
        row.currency: f"{row.currency} at {row.per_eur:g} a euro"
        for row in reply
        if not least <= row.per_eur <= most
        or (judge and not within(row.per_eur, old_rates.get(row.currency, row.per_eur), _RATE_FACTOR))
    }
    if any(row.date > reply[0].date for row in known):
        findings.outranked += len(reply)
    elif judge and len(reply) < len(known) * _LEAST_SHARE:
        findings.too_few("rates", f"{len(reply)} of {len(known)} currencies")
    elif "USD" in wild:  # Every conversion goes through it.
        findings.failures.append(f"rates: {wild['USD']} is implausible")
    elif not findings.too_wild("rates", list(wild.values()), len(reply)):
        for row in reply:
            if row.currency not in wild:
                findings.count(row.per_eur, old_rates.get(row.currency), row.date)
                rows[row.currency] = row
    return list(rows.values())
