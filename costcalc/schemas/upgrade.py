"""The fields of an upgrade question, and the shape of its answer."""

from collections.abc import Iterator

from costcalc.errors import FieldError
from costcalc.inputs.notes import Json
from costcalc.inputs.request import REQUEST, UPGRADE
from costcalc.model.terms import BUY_LINES
from costcalc.schemas.compare_answer import RentSide
from costcalc.schemas.form import Form
from costcalc.schemas.parts import costs, flag, integer, many, number, one, word
from costcalc.schemas.rules import CONSISTENT, idle_below_busy, required, some_amount_of_work
from costcalc.schemas.shapes import CostedAnswer, OfPurchase, Setup
from pricing.hosts import KINDS


def _owned_power(given: Json) -> Iterator[FieldError]:
    return idle_below_busy(given, "upgrade.owned_idle_power_w", "upgrade.owned_power_w")


FORM = Form(
    {**UPGRADE, **REQUEST},
    (
        required("upgrade.owned_gpu", "Name the GPU that you have."),
        some_amount_of_work,
        _owned_power,
        *CONSISTENT,
    ),
)


_SALES = {
    "sale": "Of the owned GPUs, when the new ones arrive. Negative.",
    "resale": "Of what is owned at the horizon. Negative.",
}
UpgradeCosts = costs("UpgradeCosts", BUY_LINES | _SALES)


class Kept(Setup):
    gpu_count = integer()
    machine = word(KINDS)
    power_w = number("At the wall, while busy.")
    busy_hours = number("Over the horizon.")
    rented_share = number("Of the work over the horizon.")
    energy_kwh = number("Over the horizon, cooling included.")
    carbon_kg = number("CO2e from that energy; null where the grid is unknown.", null=True)
    total = number("The sum of `costs`.")
    costs = one(UpgradeCosts)


class Replacement(OfPurchase, Kept):
    reuses_host = flag()
    speedup = number("Throughput over the owned GPUs'.")


class UpgradeAnswer(CostedAnswer):
    verdict = word(("keep", "replace", "keep_and_rent"))
    savings = number("What replacing saves: negative when keeping wins.", null=True)
    payback_days = number("When lower running costs have repaid the purchase less the sale.", null=True)
    hours_saved = number("Busy hours that replacing saves, where neither choice rents.", null=True)
    cost_per_hour_saved = number("Where replacing costs more: what an hour must be worth to you.", null=True)
    keep = one(Kept, "Null where the owned GPUs cannot do all the work.", null=True)
    keep_and_rent = one(Kept, "Null where there is no excess, or nothing to rent.", null=True)
    replace = one(Replacement, "Null where nothing suitable can be bought.", null=True)
    rent = one(RentSide, "The cheapest way to rent all of the work.", null=True)
    sell_and_rent_total = number("Selling the owned GPUs today and renting that.", null=True)
    alternatives = many(Replacement, "The next best five replacements, cheapest first.")
