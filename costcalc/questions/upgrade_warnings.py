"""What must be known before keeping or replacing a GPU."""

from costcalc.inputs.notes import Json
from costcalc.questions.buying import Purchase
from costcalc.questions.setup_warnings import warn_of_setups
from costcalc.questions.setups import Obstacle, lowest_speed
from costcalc.questions.upgrade_options import Options
from pricing.offers import STALE_PRICE_DAYS

_CLOSE_SHARE = 0.1
_SPARE_SUPPLY_W = 100  # what a power supply usually has to spare


def _warn_of_verdict(options: Options, answer: Json) -> None:
    context, savings, selling = options.setups.context, answer["savings"], answer["sell_and_rent_total"]
    totals = [answer[name]["total"] for name in (options.keep_name, "replace") if answer[name]]
    if savings is not None and abs(savings) < _CLOSE_SHARE * max(map(abs, totals)):
        context.notes.warn(
            "close_call",
            f"Too close to call: the totals are {context.money(abs(savings))} apart, and the estimates "
            "behind them are not that exact.",
        )
    if selling is not None and selling < min(totals) - 1:
        context.notes.warn(
            "selling_cheaper",
            f"Selling the {options.old.gpu.name} and renting all of the work would cost "
            f"{context.money(min(totals) - selling)} less than this.",
        )
    for name, subject in ((options.keep_name, f"The {options.old.gpu.name}"), ("replace", "The replacement")):
        if answer[name] and answer[name]["rented_share"]:
            context.notes.warn(
                "overflow",
                f"{subject} leaves {answer[name]['rented_share']:.0%} of the work to be rented, for "
                f"{context.money(answer[name]['costs']['overflow'])}.",
            )
    if isinstance(options.setups.rentals, Obstacle) and options.keep_name != "keep":
        context.notes.warn(
            "nothing_to_rent", f"Nothing suitable can be rented: {options.setups.rentals.message}"
        )


def _warn_of_old(options: Options) -> None:
    context, needs, old = options.setups.context, options.setups.needs, options.old
    warn, name = context.notes.warn, old.gpu.name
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
    if old.runs_work and old.owned.speed < lowest_speed(context.catalog, needs):
        warn(
            "slow_gpu",
            f"Your {name} is slower than the search would accept. Waiting is not counted as a cost.",
        )
    if old.listing and (context.catalog.date - old.listing.date).days > STALE_PRICE_DAYS:
        warn(
            "price_stale",
            f"The used {name}'s price is from {old.listing.date}. Check it, and give upgrade.sale_price.",
        )
    if options.setups.finance.tax_rate and old.sale_price:
        warn(
            "written_off_assumed",
            f"Your {name} is taken to be written off, so all that it sells for is taxed.",
        )


def _warn_of_host(options: Options, purchase: Purchase) -> None:
    context = options.setups.context
    more_w = purchase.owned.power_w - options.old.owned.power_w
    if not options.reuses_host(purchase):
        if options.reuse_host and purchase.machine.host_price and context.request.buy.system_price is None:
            context.notes.warn(
                "host_replaced",
                "Your host cannot take the replacement, so a new one is counted (buy.host_price).",
            )
    elif more_w > _SPARE_SUPPLY_W:
        context.notes.warn(
            "power_supply",
            f"The replacement draws {more_w:,.0f} W more. Check the power supply, its cables and the room in "
            "the case; put any parts into buy.host_price.",
        )


def warn_of_upgrade(options: Options, answer: Json) -> None:
    setups = options.setups
    _warn_of_verdict(options, answer)
    _warn_of_old(options)
    if setups.purchase:
        _warn_of_host(options, setups.purchase)
    rents = options.keep_name != "keep" or any(
        each["code"] == "selling_cheaper" for each in setups.context.notes.warnings
    )
    warn_of_setups(setups if rents else setups._replace(rental=None))
