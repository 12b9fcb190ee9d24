"""What the summary says of traffic: three sides, their replicas, and what does not follow the inputs."""

from costcalc.formats.workbook.calculation import Figure
from costcalc.formats.workbook.serving.schedules import TOTALS
from costcalc.formats.workbook.serving.traced import setups_of
from costcalc.formats.workbook.summary import FINANCE, INVALID_INPUT, RESULTS, Page, bought, of_side, rented
from costcalc.inputs.notes import Json
from costcalc.model.contest import API, BUY, RENT
from costcalc.options.decision import Decision

_LEAD = (
    f'=IF(COUNT({TOTALS})<2,"n/a",'
    f"IF(COUNT({TOTALS})=2,MAX({TOTALS}),SUM({TOTALS})-MAX({TOTALS})-MIN({TOTALS}))-MIN({TOTALS}))"
)
_OF_OWNING = ("savings", "internal_rate_of_return", "break_even_days")
_TRAFFIC = (
    Figure("", "Requests a day", "=requests_per_day", "whole"),
    Figure("", "Input tokens", "=input_tokens", "whole"),
    Figure("", "Output tokens", "=output_tokens", "whole"),
    Figure("", "Cached input", "=cached_share", "share"),
)
_NOTES = (
    "Not live: the break-even traffic, which takes a search. The sheet Schedules has live totals at other "
    "traffic.",
    "Not live: the choice of GPU and provider, and the checks against a budget or a circuit.",
    "A capacity does not follow the token lengths, the cached share or the stream's speed. After changing "
    "those, ask again or type a measured one.",
)


def _stale_capacity(decision: Decision) -> str:
    """Whether the requests were changed, and a capacity for the answer's requests was not."""
    names = ("input_tokens", "output_tokens", "cached_share", "min_tokens_per_s")
    changed = (f"ABS({name}-{getattr(decision.inputs.traffic, name):.15G})>1E-6" for name in names)
    kept = (f"{side}_capacity={each.speed:.15G}" for side, each in setups_of(decision).items() if each)
    return f"AND(OR({','.join(changed)}),OR({','.join(kept) or 0}))"


def _sentence(decision: Decision, symbol: str) -> str:
    def monthly(side: str) -> str:
        amount = f"{side}_per_month"
        return f'"{symbol}"&FIXED({amount},IF(ABS({amount})<100,2,0))'

    owning = 'IF(lease_term>0,"leasing",IF(loan_term>0,"buying on a loan","buying"))'
    names = {API: '"the API"', RENT: '"renting"', BUY: owning}
    best = "&".join(f'IF(verdict="{side}",{name}&", at "&{monthly(side)},"")' for side, name in names.items())
    others = "&".join(
        f'IF(AND(can_{side}=1,verdict<>"{side}")," For "&{name}&" it is "&{monthly(side)}&".","")'
        for side, name in names.items()
    )
    stale = f'IF({_stale_capacity(decision)}," The requests have changed: check the capacities.","")'
    doubt = '"Too uncertain to call without measuring a replica."'
    if decision.inputs.notes.has_warned("measure_first"):
        doubt = f'IF(verdict="buy","Measure a replica before you buy these GPUs.",{doubt})'
    lead = (
        f'IF(close_call=1,{doubt}&" As estimated, the cheapest is ",'
        f'IF(COUNT({TOTALS})=1,"The only side with a price is ","The cheapest is "))'
    )
    return f'=IF(invalid_inputs>0,"{INVALID_INPUT}",{lead}&{best}&" a month."&{others}&{stale})'


def _setups(decision: Decision, answer: Json) -> list[str]:
    """The answer counts all of a side's setups, and here that count is live."""
    purchase, rental, api = decision.purchase, decision.rental, answer["api"]
    machine = purchase and {key: getattr(purchase.setup, key) for key in ("gpu_count", "machine_count")}
    named = api and " at ".join(filter(None, (api["model"], api["provider"])))
    return [
        "Each setup: " + bought(answer["buy"] | machine) if machine else bought(None),
        "Each setup: " + rented(answer["rent"] | {"gpu_count": rental.setup.gpu_count})
        if rental
        else rented(None),
        (named or "The quoted prices") if api else "No API was found.",
    ]


def _under_total(side: str, gpus_in_a_setup: int | None) -> list[Figure]:
    per_million = f"{side}_per_month/million_tokens"
    figures = [
        of_side(side, "per_month", "A month", f"{side}_total/horizon_months", "amount"),
        of_side(side, "per_million_tokens", "Per million tokens", per_million, "unit_price"),
    ]
    if side != API:
        figures += [of_side(side, "", n.capitalize(), f"{side}_{n}", "whole") for n in ("replicas", "setups")]
    if gpus_in_a_setup:
        figures.append(of_side(side, "gpus", "GPUs", f"{side}_setups*{gpus_in_a_setup}", "whole"))
    return figures


def page_of_traffic(decision: Decision, answer: Json, symbol: str) -> Page:
    sizes = {side: each.setup.gpu_count for side, each in setups_of(decision).items() if each and each.gpu}
    even = answer["break_even"]["requests_per_day"]
    as_answered = '="none"' if even is None else f"={even:.15G}"
    all_setups = '=IF(ISNUMBER(setup_price),setup_price*rent_setups,"none")'
    return Page(
        "Buy GPUs, rent them or use an API?",
        (17, 12, 16, 2, 29, 16, 2, 23, 16),
        f'IF(verdict="{API}","API",PROPER(verdict))&IF(close_call=1,"?","")',
        _sentence(decision, symbol),
        _setups(decision, answer),
        [_under_total(side, sizes.get(side)) for side in (BUY, RENT, API)],
        {
            "Result": (
                Figure("lead", "Lead over the next best", _LEAD, "amount"),
                Figure(
                    "break_even_requests_per_day", "Break-even traffic, as answered", as_answered, "daily"
                ),
            ),
            "Owning against renting": (
                *(figure for figure in RESULTS if figure.name in _OF_OWNING),
                Figure("break_even_hourly_price", "Break-even hourly rent, in all", all_setups, "unit_price"),
            ),
            "Main inputs": (*_TRAFFIC, *FINANCE[:2]),
        },
        _NOTES,
        "Owning catches up with renting",
        "The cash spent on owning, on renting and on the API, month by month.",
    )
