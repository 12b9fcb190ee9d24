"""Figures far outside what the market knows. They are used as given, but the likely reading is named."""

from operator import attrgetter

from costcalc.hardware.for_rent import ON_DEMAND
from costcalc.hardware.going_rate import going_rate
from costcalc.inputs import wording
from costcalc.inputs.settle import Inputs
from costcalc.model.units import HOURS_PER_MONTH
from pricing.gpus import gpu_table
from pricing.hardware import current_prices
from pricing.places import places

# In US dollars: past this a figure is implausible; it is then likely so many times too high, for this reason.
_HIGHEST = {
    "site.electricity_price": (1.5, 100, "Those are probably cents"),
    "rent.storage_price": (3.0, 1000, "That is probably the price of a terabyte"),
    "rent.egress_price": (3.0, 1000, "That is probably the price of a terabyte"),
}
_FAR_BELOW, _FAR_ABOVE = 0.3, 6.0  # of the market's price
_LEAST_POWER_W = 20
# A lease that pays for its GPUs, and an ample host for each, sooner or later than this is a slip.
_SHORTEST_PAYOFF_MONTHS, _LONGEST_PAYOFF_MONTHS, _HOST_USD = 6, 120, 5000


def warn_of_slip(inputs: Inputs, field: str, what: str, reading: str) -> None:
    message = f"{field}: {what}. {reading}."
    inputs.notes.warn("implausible_input", message, lead=f"Check {message}", first=True)


def _warn_of_units(inputs: Inputs) -> None:
    for field, (highest, factor, reading) in _HIGHEST.items():
        given = attrgetter(field)(inputs.request)
        if given is not None and given > highest * inputs.per_usd:
            what = f"{inputs.money(given)} is far above any known price"
            warn_of_slip(inputs, field, what, f"{reading}: write {given / factor:g}")
    if (power_w := inputs.request.buy.power_w) and power_w < _LEAST_POWER_W:
        what = f"no such machine runs on {power_w:g} W"
        warn_of_slip(inputs, "buy.power_w", what, f"Those are probably kilowatts: write {power_w * 1000:g}")
    if (budget := inputs.request.buy.budget) and budget < 50 * inputs.per_usd:
        what = f"{inputs.money(budget)} buys no GPU"
        warn_of_slip(inputs, "buy.budget", what, f"Those are probably thousands: write {budget * 1000:g}")


def _warn_of_rent(inputs: Inputs) -> None:
    rent, job, table = inputs.request.rent, inputs.job, gpu_table(inputs.catalog)
    named = inputs.rent_gpu or inputs.reference_gpu or inputs.buy_gpu
    if not named or not (rent.hourly_price or rent.gpu_hour_price) or rent.upfront_price:
        return
    gpu, count = table.index[named.usual], rent.gpu_count or job.reference_count
    if (market := going_rate(inputs.catalog, job.task, job.precision, gpu, (ON_DEMAND, 0), False, 1)) is None:
        return
    usual, each = (
        market.gpu_hour_price * inputs.per_usd,
        rent.gpu_hour_price or (rent.hourly_price or 0) / count,
    )
    field = "rent.gpu_hour_price" if rent.gpu_hour_price else "rent.hourly_price"
    going = f"the {table.rows[gpu].name} rents for about {inputs.money(usual)}"
    what = f"that is {inputs.money(each)} a GPU-hour, and {going}"
    if each < _FAR_BELOW * usual and count > 1 and rent.hourly_price:
        warn_of_slip(inputs, field, what, "It is probably a price per GPU: give it as rent.gpu_hour_price")
    elif each < usual / 20:
        warn_of_slip(inputs, field, what, "It is probably a price per minute, or for another GPU")
    elif each > _FAR_ABOVE * usual and (inputs.rent_gpu or inputs.reference_gpu):
        whole = "for a whole machine: give it as rent.hourly_price, with rent.gpu_count"
        reading = (
            whole if each < 20 * usual else f"for a month: write {each / HOURS_PER_MONTH:.3g} for a GPU-hour"
        )
        warn_of_slip(inputs, field, what, f"It is probably a price {reading}")


def _warn_of_lease(inputs: Inputs, each: float, gpu_name: str, prices: list[float]) -> None:
    sells = f"the {gpu_name} sells for {inputs.money(min(prices))} or more"
    field, what = "buy.lease_per_month", f"that is {inputs.money(each)} a GPU each month, and {sells}"
    if 0 < each < min(prices) / _LONGEST_PAYOFF_MONTHS:
        warn_of_slip(inputs, field, what, "It is probably for one GPU: give it for the whole machine")
    elif each > (max(prices) + _HOST_USD * inputs.per_usd) / _SHORTEST_PAYOFF_MONTHS:
        warn_of_slip(inputs, field, what, "It is probably for a year, or for more GPUs than buy.gpu_count")


def _warn_of_price(inputs: Inputs) -> None:
    buy = inputs.request.buy
    if not inputs.buy_gpu or not (buy.gpu_price or buy.system_price):
        return
    gpu, count = (
        gpu_table(inputs.catalog).by_id[inputs.buy_gpu.usual],
        buy.gpu_count or inputs.job.reference_count,
    )
    prices = current_prices(inputs.catalog, inputs.country)
    known = [each.price / (each.system_gpus or 1) * inputs.per_usd for each in prices if each.gpu == gpu.id]
    if not known:
        return
    if buy.lease_per_month is not None:
        _warn_of_lease(inputs, buy.lease_per_month / count, gpu.name, known)
        return
    field = "buy.gpu_price" if buy.gpu_price else "buy.system_price"
    each = buy.gpu_price or (buy.system_price or 0) / count
    what = (
        f"that is {inputs.money(each)} a GPU, and the {gpu.name} sells for {inputs.money(min(known))} or more"
    )
    if buy.system_price and count > 1 and each * count < 1.5 * max(known) and each < _FAR_BELOW * min(known):
        warn_of_slip(inputs, field, what, "It is probably the price of one: give it as buy.gpu_price")
    elif each < min(known) / 20:
        warn_of_slip(inputs, field, what, "Digits are probably missing, or it is in thousands")
    elif buy.gpu_price and each > _FAR_ABOVE * max(known):
        warn_of_slip(inputs, field, what, "It is probably the whole purchase: give it as buy.system_price")


def _warn_of_place(inputs: Inputs) -> None:
    request = inputs.request
    sums = (request.buy.budget, request.buy.system_price, request.buy.gpu_price)
    if request.currency is None and inputs.country != "US" and any(sums):
        inputs.notes.warn(
            "currency_assumed",
            "Your prices and budget are read as US dollars. If not, set currency.",
            "Your money is read as US dollars.",
        )
    place, written = inputs.place, (inputs.request.site.location or "").upper()
    state = places(inputs.catalog).get(f"US-{written}")
    if place and state and place.id == written and not place.in_europe and inputs.currency == "USD":
        taken = f"{written} is taken to mean {place.name}."
        inputs.notes.warn(
            "location_assumed", f"{taken} For {state.name}, write site.location={state.id}.", taken
        )


def warn_of_slips(inputs: Inputs) -> None:
    _warn_of_units(inputs)
    _warn_of_rent(inputs)
    _warn_of_price(inputs)
    _warn_of_place(inputs)
    request, count = inputs.request, inputs.job.reference_count
    on_a_side = inputs.buy_gpu if request.buy.gpu_count else inputs.rent_gpu
    other = inputs.reference_gpu and on_a_side and inputs.reference_gpu.usual not in on_a_side.members
    if (
        other
        and not inputs.runs
        and request.workload.gpu_count is None
        and count > 1
        and count in (request.buy.gpu_count, request.rent.gpu_count)
    ):
        setup = wording.gpus(count, inputs.reference.name)
        inputs.notes.warn(
            "gpu_count_assumed",
            f"The hours are taken to be counted on {setup}, since that many GPUs are priced. "
            "If the work is one GPU's, set workload.gpu_count=1.",
            lead=f"The work is assumed to be that of {setup}.",
        )
