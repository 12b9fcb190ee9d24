"""The library, in CPU time."""

import dataclasses
import random
import statistics
from collections.abc import Iterator

import costcalc
from benchmarks.figures import ROUNDS, Figure, cpu_s_each, side_by_side
from benchmarks.requests_mix import KINDS, distinct_requests, token_requests
from costcalc.schemas.form import nested
from pricing.catalog import bundled_catalog
from pricing.rows import Offer, Provider, Region
from pricing.snapshots import Update, publish


def _search_s(seed: int, count: int = 400, new_kinds: bool = False, **fields: object) -> float:
    requests = [nested(each | fields) for each in distinct_requests(count, seed, new_kinds=new_kinds)]
    return cpu_s_each(costcalc.compare, requests)


def search() -> Iterator[Figure]:
    _search_s(-1000)
    for kinds, new_kinds in KINDS.items():
        seconds = statistics.median(_search_s(seed, new_kinds=new_kinds) for seed in range(ROUNDS))
        yield Figure(f"A full search in-process{kinds}", seconds * 1000, " ms", "", at_most=2)
    seconds = statistics.median(_search_s(100 + seed, 20, include=["risk"]) for seed in range(ROUNDS))
    yield Figure("A full search with 2,000 risk draws", seconds * 1000, " ms", "", at_most=50)


def _tokens_s(seed: int, count: int, new_kinds: bool = False) -> float:
    return cpu_s_each(costcalc.compare, list(map(nested, token_requests(count, seed, new_kinds=new_kinds))))


def tokens() -> Iterator[Figure]:
    for kinds, new_kinds in KINDS.items():
        _search_s(-1000)
        _tokens_s(-1000, 400)
        ratio, tokens_s, hours_s = side_by_side(
            (_tokens_s(300 + seed, 200, new_kinds), _search_s(300 + seed, 200, new_kinds))
            for seed in range(ROUNDS)
        )
        detail = f"{tokens_s * 1000:.2f} ms in tokens, {hours_s * 1000:.2f} ms in hours"
        yield Figure(f"A full search in tokens, against one in hours{kinds}", ratio, "×", detail, at_most=3)


def _run_s(seed: int, count: int = 200) -> float:
    """Six kinds of run, each of its own length and deadline, so that none reuses a shortlist."""
    chance = random.Random(seed)
    workloads = [
        {
            "model": chance.choice(["llama-3.1-8b", "llama-3.1-70b"]),
            "method": chance.choice(["full", "lora", "qlora"]),
            "train_tokens": 10 ** chance.uniform(8, 12),
            "runs": chance.randint(1, 20),
            "deadline_days": chance.uniform(5, 60),
        }
        for _ in range(count)
    ]
    return cpu_s_each(costcalc.compare, [{"workload": each} for each in workloads])


def runs() -> Iterator[Figure]:
    _search_s(-1000)
    _run_s(-1000)
    ratio, run_s, usual_s = side_by_side((_run_s(seed), _search_s(300 + seed, 200)) for seed in range(ROUNDS))
    detail = f"{run_s * 1000:.2f} ms against {usual_s * 1000:.2f} ms"
    yield Figure("Time of a training run's search, against an ordinary one", ratio, "×", detail, at_most=3)


def _tenfold() -> Update:
    """Nine more of each provider, each a little dearer. More regions would be passed over as repeats."""
    catalog = bundled_catalog()
    tables = {kind: list(catalog.rows(kind)) for kind in (Offer, Provider, Region)}
    for copy in range(1, 10):
        for offer in catalog.rows(Offer):
            price = round(offer.hourly_price * (1 + copy / 100), 4)
            tables[Offer].append(
                dataclasses.replace(offer, provider=f"{offer.provider}{copy}", hourly_price=price)
            )
        for row in catalog.rows(Provider):
            tables[Provider].append(dataclasses.replace(row, id=f"{row.id}{copy}", name=f"{row.name} {copy}"))
        for row in catalog.rows(Region):
            tables[Region].append(dataclasses.replace(row, provider=f"{row.provider}{copy}"))
    return Update(tables)


def offers() -> Iterator[Figure]:
    small, large = bundled_catalog(), publish(lambda _: _tenfold())
    for kinds, new_kinds in KINDS.items():
        for catalog in (large, small):
            _search_s(-1000, catalog=catalog.id)
        ratio, large_s, small_s = side_by_side(
            (
                _search_s(200 + seed, 200, new_kinds, catalog=large.id),
                _search_s(200 + seed, 200, new_kinds, catalog=small.id),
            )
            for seed in range(ROUNDS)
        )
        detail = (
            f"{large_s * 1000:.2f} ms with {len(large.rows(Offer)):,} offers, "
            f"{small_s * 1000:.2f} ms with {len(small.rows(Offer)):,}"
        )
        yield Figure(f"Time with ten times the offers{kinds}", ratio, "×", detail, at_most=3)
