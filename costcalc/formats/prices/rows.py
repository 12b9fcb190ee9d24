"""One row of a price file as one of the user's own prices."""

import difflib
import re
from collections.abc import Callable

from costcalc import limits
from costcalc.formats.numbers import quoted
from costcalc.formats.prices.cells import PriceCells
from pricing.api_prices import api_offers, match_api_model, match_api_provider, median_offer
from pricing.catalog import Catalog
from pricing.currencies import per_usd
from pricing.gpu_names import GpuMatch, match_gpu
from pricing.gpus import gpu_table
from pricing.names import UnknownName, name_key
from pricing.offers import hourly_price
from pricing.own import effective
from pricing.own.rows import OwnApiPrice, OwnDiscount, OwnHardwarePrice, OwnOffer, OwnTariff
from pricing.places import match_place
from pricing.providers import match_provider
from pricing.rows import Offer

_PLANS = {
    "ondemand": "on_demand",
    "payasyougo": "on_demand",
    "spot": "spot",
    "preemptible": "spot",
    "committed": "committed",
    "reserved": "committed",
}
_CONDITIONS = {"new": "new", "used": "used", "refurbished": "used", "secondhand": "used"}
_SECTORS = {
    "residential": "residential",
    "household": "residential",
    "commercial": "commercial",
    "industrial": "industrial",
}
_EVERY = {"all": "", "any": ""}
_GPUS = {"GPUs": 1, "x": 1}

# Guards against a slip of the unit, not claims about the market.
_MOST_USD_PER_KWH = 3.0
_LEAST_USD_FOR_HARDWARE = 20.0
_LEAST_SHARE_OF_LIST = 0.3
_USD_PER_MILLION_TOKENS = (0.001, 1000.0)
_LEAST_SHARE_OF_API_LIST = 0.02


class RowReader:
    """Reads the rows of one file. Each method gives None for a row with faults."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._new_providers: dict[str, str] = {}
        self.notices: list[str] = []  # what was assumed, or looks odd

    def offer(self, cells: PriceCells) -> OwnOffer | None:
        provider = cells.named("provider", self._any_provider)
        match = cells.named("gpu", lambda name: match_gpu(self._catalog, name))
        count = cells.whole("gpu_count", _GPUS, 1, limits.GPUS)
        plan, months = _term(cells)
        upfront = cells.money("upfront_price", may_be_zero=True) if cells.has("upfront_price") else 0.0
        hourly = cells.money("hourly_price", "h", may_be_zero=bool(upfront))
        if upfront and plan in ("on_demand", "spot"):
            cells.fault("upfront_price", "Only a commitment has one. Give commitment_months, or clear it.")
        currency = cells.currency(self._catalog)
        instance, region, note = cells.text("instance"), cells.text("region"), cells.text("note")
        if cells.faults or not (provider and match and count and plan and currency) or hourly is None:
            return None
        is_listed = name_key(provider) in effective.listed_providers(self._catalog)
        row = OwnOffer(
            provider=provider,
            instance=instance,
            region="" if name_key(region) in _EVERY else region,
            plan=plan,
            gpu=self._gpu_of_instance(match, provider, instance) or self._usual(match),
            gpu_count=count,
            hourly_price=hourly,
            upfront_price=upfront or 0.0,
            commitment_months=months,
            currency=currency,
            note=note,
            provider_name="" if is_listed else cells.text("provider"),
        )
        self._compare_with_list(row)
        return row

    def hardware(self, cells: PriceCells) -> OwnHardwarePrice | None:
        match = cells.named("gpu", lambda name: match_gpu(self._catalog, name))
        condition = cells.choice("condition", _CONDITIONS, "new")
        price, system_gpus = _card_or_system(cells)
        currency, note = cells.currency(self._catalog), cells.text("note")
        if price and currency and price / per_usd(self._catalog, currency) < _LEAST_USD_FOR_HARDWARE:
            hint = "Write it without a thousands separator; a rent belongs under hourly_price."
            cells.fault("price", f"{price:g} {currency} is too little for a purchase. {hint}")
        if cells.faults or not (match and condition and price and currency):
            return None
        gpu = gpu_table(self._catalog).by_id[self._usual(match)]
        if gpu.is_module and not system_gpus:
            self.notices.append(
                f"The {gpu.name} comes only in its own server, and whole systems set its price. "
                "For your quote to count, give the server's system_price and gpu_count."
            )
        return OwnHardwarePrice(gpu.id, condition, price, system_gpus, currency, note=note)

    def tariff(self, cells: PriceCells) -> OwnTariff | None:
        place = cells.named("location", lambda name: match_place(self._catalog, name))
        sector = cells.choice("sector", _SECTORS | _EVERY, "")
        price = cells.money("price_per_kwh", "kWh")
        currency, note = cells.currency(self._catalog), cells.text("note")
        if price and currency and price / per_usd(self._catalog, currency) > _MOST_USD_PER_KWH:
            hint = f"If it is in cents, write {price / 100:g}; if in another currency, name that."
            cells.fault("price_per_kwh", f"{price:g} {currency} is too much for a kWh. {hint}")
        if cells.faults or not (place and price and currency) or sector is None:
            return None
        return OwnTariff(place.id, sector, price, currency, note=note)

    def discount(self, cells: PriceCells) -> OwnDiscount | None:
        provider = cells.named("provider", self._listed_provider)
        plan = cells.choice("plan", _PLANS | _EVERY, "")
        share, note = cells.share("discount"), cells.text("note")
        if cells.faults or provider is None or plan is None or share is None:
            return None
        return OwnDiscount(provider, plan, share, note=note)

    def api_price(self, cells: PriceCells) -> OwnApiPrice | None:
        provider = cells.named("provider", lambda name: self._known_or_new(match_api_provider, name))
        model = cells.named("model", lambda name: self._known_or_new(match_api_model, name))
        prices = {column: cells.money(column, "Mtok") for column in ("input_price", "output_price")}
        has_cached = cells.has("cached_input_price")
        cached = cells.money("cached_input_price", "Mtok", may_be_zero=True) if has_cached else None
        currency, note = cells.currency(self._catalog), cells.text("note")
        least, most = _USD_PER_MILLION_TOKENS
        for column, price in prices.items():
            if price and currency and not least <= price / per_usd(self._catalog, currency) <= most:
                cells.fault(
                    column, f"{price:g} {currency} is not a likely price. Write it for a million tokens."
                )
        input_price, output_price = prices.values()
        if cached and input_price and cached > input_price:
            cells.fault("cached_input_price", "It is above input_price. Give the price of reading the cache.")
        if cells.faults or not (provider and model and input_price and output_price and currency):
            return None
        listed = median_offer(api_offers(self._catalog, model))
        if (
            listed
            and output_price / per_usd(self._catalog, currency)
            < listed.output_price * _LEAST_SHARE_OF_API_LIST
        ):
            self.notices.append(
                f"{output_price:g} {currency} for {model} is far below the usual "
                f"{listed.output_price:g} USD. Prices are for a million tokens, not a thousand."
            )
        return OwnApiPrice(provider, model, input_price, cached, output_price, currency, note=note)

    def _known_or_new(self, match: Callable[[Catalog, str], str], name: str) -> str:
        try:
            return match(self._catalog, name)
        except UnknownName as error:
            if not name_key(name):
                raise
            self.notices.append(f"{error} It is added as written.")
            return _as_id(name)

    def _listed_provider(self, name: str) -> str:
        provider = match_provider(self._catalog, name)
        if name_key(provider) not in effective.listed_providers(self._catalog):
            raise UnknownName(f"{quoted(name)} has no list prices to discount. Change its offers instead.")
        return provider

    def _any_provider(self, name: str) -> str:
        key = name_key(name)
        if not key:
            raise UnknownName(f"{quoted(name)} is not a name. Write the provider's, such as aws.")
        try:
            return self._new_providers.get(key) or match_provider(self._catalog, name)
        except UnknownName:
            listed = effective.listed_providers(self._catalog)
            alike = difflib.get_close_matches(key, listed, n=1, cutoff=0.75)
            near = f" Did you mean {listed[alike[0]].id}?" if alike else ""
            self.notices.append(f"{quoted(name)} is added as a new provider.{near}")
            return self._new_providers.setdefault(key, _as_id(name))

    def _gpu_of_instance(self, match: GpuMatch, provider: str, instance: str) -> str | None:
        """`H100` on a listed instance is whichever H100 that instance has."""
        if len(match.members) == 1:
            return None
        found = {
            offer.gpu
            for offer in self._catalog.rows(Offer)
            if offer.provider == provider and offer.instance.casefold() == instance.casefold()
        }
        return found.pop() if len(found) == 1 and found <= set(match.members) else None

    def _usual(self, match: GpuMatch) -> str:
        if len(match.members) > 1:
            name = gpu_table(self._catalog).by_id[match.usual].name
            self.notices.append(f"{match.name} is taken to be the {name}. Name another if you mean it.")
        return match.usual

    def _compare_with_list(self, row: OwnOffer) -> None:
        listed = min(map(hourly_price, effective.rival_offers(self._catalog, row)), default=0.0)
        usd = row.hourly_price / per_usd(self._catalog, row.currency)
        if row.gpu_count > 1 and not row.upfront_price and usd < listed * _LEAST_SHARE_OF_LIST:
            self.notices.append(
                f"{row.hourly_price:g} {row.currency} for {row.gpu_count} × {row.gpu} at {row.provider} is "
                f"{usd / listed:.0%} of the list price. hourly_price is for the whole instance, not one GPU."
            )


def _as_id(name: str) -> str:
    return "-".join(re.findall(r"[\w.]+", name.lower()))


def _term(cells: PriceCells) -> tuple[str | None, int]:
    months: int | None = 0
    if cells.has("commitment_months"):
        months = cells.whole("commitment_months", {"months": 1, "years": 12}, 0, limits.HORIZON_MONTHS)
    plan = cells.choice("plan", _PLANS, "committed" if months else "on_demand")
    if plan == "committed" and months == 0:
        cells.fault("commitment_months", "A committed plan needs its term. Write the months, such as 12.")
    if plan in ("on_demand", "spot") and months:
        cells.fault("commitment_months", f"{plan} has no term. Clear it, or set the plan to committed.")
    return plan, months or 0


def _card_or_system(cells: PriceCells) -> tuple[float | None, int]:
    """The price, and the GPUs in the machine that it is for: 0 for a card alone."""
    given = [column for column in ("gpu_price", "system_price", "price") if cells.has(column)]
    if len(given) != 1:
        cells.fault("price", "Give either gpu_price, for one card, or system_price, for a whole machine.")
        return None, 0
    price = cells.money(given[0])
    count = cells.whole("gpu_count", _GPUS, 1, limits.GPUS) if cells.has("gpu_count") else 0
    if given == ["system_price"] and count == 0:
        cells.fault("gpu_count", "A system_price needs the number of GPUs in the machine.")
    if given == ["price"] and count and count > 1:
        message = f"It could be for one card or for all {count}. Name the column gpu_price or system_price."
        cells.fault("price", message)
    return price, (count or 0) if given == ["system_price"] else 0
