"""What must be known before keeping or replacing a GPU."""

from costcalc.explain.warnings.rivals import warn_of_fewer
from costcalc.explain.warnings.verdict import warn_of_setups
from costcalc.hardware.filter import Obstacle
from costcalc.hardware.rules import lowest_speed
from costcalc.inputs.notes import Json
from costcalc.options.buying import with_fewest_named
from costcalc.options.decision import Decision
from costcalc.options.option import Purchase
from costcalc.options.upgrade import Choices
from pricing.hosts import RACKED
from pricing.offers import STALE_PRICE_DAYS

_CLOSE_SHARE = 0.1
_NOTABLE_SHARE = 0.25  # of the savings
_SPARE_SUPPLY_W = 100  # what a power supply usually has to spare


def _warn_of_verdict(choices: Choices, answer: Json) -> None:
    inputs, savings, selling = choices.inputs, answer["savings"], answer["sell_and_rent_total"]
    totals = [answer[name]["total"] for name in (choices.keep_name, "replace") if answer[name]]
    if savings is not None and abs(savings) < _CLOSE_SHARE * max(map(abs, totals)):
        inputs.notes.warn(
            "close_call",
            f"Too close to call: the totals are {inputs.money(abs(savings))} apart, and the estimates "
            "behind them are not that exact.",
        )
    if selling is not None and selling < min(totals) - 1:
        inputs.notes.warn(
            "selling_cheaper",
            f"Selling the {choices.old.gpu.name} and renting all of the work would cost "
            f"{inputs.money(min(totals) - selling)} less than this.",
        )
    for name, subject in ((choices.keep_name, f"The {choices.old.gpu.name}"), ("replace", "The replacement")):
        if answer[name] and answer[name]["rented_share"]:
            inputs.notes.warn(
                "overflow",
                f"{subject} leaves {answer[name]['rented_share']:.0%} of the work to be rented, for "
                f"{inputs.money(answer[name]['costs']['overflow'])}.",
            )


def _warn_of_housing(choices: Choices, purchase: Purchase, savings: float | None) -> None:
    """A rack's assumed costs on one side can be most of the difference."""
    alike, money = choices.savings_housed_alike(purchase), choices.inputs.money
    if savings is None or alike is None:
        return
    yours = choices.old.machine.kind in RACKED
    added = savings - alike if yours else alike - savings
    if added <= _NOTABLE_SHARE * abs(savings):
        return
    subject = "Your machine" if yours else "The replacement"
    keep = ", so keep it unless you pay such costs" * (yours and alike <= 0 < savings)
    lead = (
        f"{subject} is taken to be a server in a rented rack, which adds "
        f"{money(added)} in upkeep, space and cooling; without that, replacing "
        f"{f'saves {money(alike)}' if alike > 0 else f'costs {money(-alike)} more'}{keep}."
    )
    upkeep, site = ("upgrade.owned_",) * 2 if yours else ("buy.", "site.")
    remedy = f"Give {upkeep}upkeep_per_year, {site}colocation_per_kw_month and {site}pue."
    choices.inputs.notes.warn("unlike_housing", f"{lead} {remedy}", lead)


def _warn_of_count(choices: Choices, picked: Purchase | None) -> None:
    fewest = with_fewest_named(choices.inputs)
    if fewest is None or isinstance(found := choices._replace(inputs=fewest).replacements(), Obstacle):
        return
    fewer, keeping = found.cheapest(), choices.keeping()
    total, money = choices.replacing(fewer).total, fewest.money
    outcome = f"costs {money(total)}"
    if keeping:
        gap = keeping.total - total
        outcome = f"saves {money(gap)}" if gap > 0 else f"costs {money(-gap)} more"
    warn_of_fewer(choices.inputs, picked, fewer, f"replacing {outcome}")


def _warn_of_old(choices: Choices) -> None:
    inputs, needs, old = choices.inputs, choices.inputs.needs, choices.old
    warn, name = inputs.notes.warn, old.gpu.name
    if not old.runs_work:
        warn(
            "memory_short", f"The work does not fit in the memory of your {old.machine.gpu_count:,} × {name}."
        )
    elif old.gpu.vram_gb < needs.min_vram_gb:
        warn(
            "memory_short",
            f"Your {name} has {old.gpu.vram_gb:g} GB, and the reference GPU {needs.min_vram_gb:g}. "
            "If the work needs more than it has, give workload.min_vram_gb.",
        )
    if old.runs_work and old.terms.relative_speed < lowest_speed(inputs.catalog, needs):
        warn(
            "slow_gpu",
            f"Your {name} is slower than the search would accept. Waiting is not counted as a cost.",
        )
    if old.listing and (inputs.catalog.date - old.listing.date).days > STALE_PRICE_DAYS:
        warn(
            "price_stale",
            f"The used {name}'s price is from {old.listing.date}. Check it, and give upgrade.sale_price.",
        )
    if choices.inputs.finance.tax_rate and old.sale_price:
        warn(
            "written_off_assumed",
            f"Your {name} is taken to be written off, so all that it sells for is taxed.",
        )


def _warn_of_host(choices: Choices, purchase: Purchase) -> None:
    inputs = choices.inputs
    more_w = purchase.terms.power_w - choices.old.terms.power_w
    if not choices.fits_host(purchase.setup):
        if choices.reuse_host and purchase.setup.host_price and inputs.request.buy.system_price is None:
            inputs.notes.warn(
                "host_replaced",
                "Your host cannot take the replacement, so a new one is counted (buy.host_price).",
            )
    elif more_w > _SPARE_SUPPLY_W:
        inputs.notes.warn(
            "power_supply",
            f"The replacement draws {more_w:,.0f} W more. Check the power supply, its cables and the room in "
            "the case; put any parts into buy.host_price.",
        )


def warn_of_upgrade(choices: Choices, found: Decision, answer: Json) -> None:
    inputs, notes, rents = choices.inputs, choices.inputs.notes, not choices.old_does_all
    if found.purchase:
        _warn_of_housing(choices, found.purchase, answer["savings"])
    _warn_of_verdict(choices, answer)
    _warn_of_count(choices, found.purchase)
    if found.rent.obstacle and rents:
        notes.warn("nothing_to_rent", f"Nothing suitable can be rented: {found.rent.obstacle.message}")
    _warn_of_old(choices)
    if found.purchase:
        _warn_of_host(choices, found.purchase)
    elif found.buy.obstacle:
        notes.warn("nothing_to_buy", f"Nothing can be bought: {found.buy.obstacle.message}")
    rents = rents or any(each["code"] == "selling_cheaper" for each in notes.warnings)
    warn_of_setups(inputs, found.purchase, found.rental if rents else None)
