"""Judging and merging per-token prices. An offer that a complete reply lacks has ended."""

from collections.abc import Sequence

from pricing.api_prices import USUAL_TOKENS, request_price
from pricing.feeds.feed import Harvest
from pricing.refresh.judging import Findings, within
from pricing.rows import ApiPrice

_POSSIBLE_PER_MILLION = (0.001, 1000.0)
_FACTOR = 10  # Promotions take up to nine tenths off.
_LEAST_SHARE = 0.5
_COMPLETE_SHARE = 0.8


def merge_api_prices(
    known: Sequence[ApiPrice], harvest: Harvest, findings: Findings, *, judge: bool
) -> Sequence[ApiPrice]:
    old, reply = {(row.model, row.provider): row for row in known}, harvest.api_prices
    wild = {
        key: f"{row.model} at {row.provider} for {row.input_price:g} in and {row.output_price:g} out"
        for key, row in reply.items()
        if not _is_plausible(row, old.get(key) if judge else None)
    }
    if any(row.date > harvest.today for row in known):
        findings.outranked += len(reply)
    elif judge and len(reply) < len(old) * _LEAST_SHARE:
        findings.too_few("API prices", f"{len(reply):,} of {len(old):,}")
    elif not findings.too_wild("API prices", list(wild.values()), len(reply)):
        complete = not harvest.unreadable and len(reply) >= len(old) * _COMPLETE_SHARE
        rows = {key: row for key, row in old.items() if key in wild or not complete}
        for key, row in reply.items():
            if key not in wild:
                findings.count(_blended(row), _blended(old[key]) if key in old else None, row.date)
                rows[key] = row
        findings.removed += len(old.keys() - rows.keys())
        return [rows[key] for key in sorted(rows)]
    return known


def _blended(row: ApiPrice) -> float:
    return request_price(row, USUAL_TOKENS)


def _is_plausible(row: ApiPrice, was: ApiPrice | None) -> bool:
    least, most = _POSSIBLE_PER_MILLION
    return (
        all(least <= price <= most for price in (row.input_price, row.output_price))
        and (row.cached_input_price or 0) <= row.input_price
        and (was is None or within(_blended(row), _blended(was), _FACTOR))
    )
