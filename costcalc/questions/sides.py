"""The `buy` and `rent` blocks of an answer, and their alternatives."""

from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import cents, lines_in_cents, rate, significant
from costcalc.model.costs import NO_RENT, owning_month, renting_month, used_hours
from costcalc.questions.assumptions import speed_basis
from costcalc.questions.buying import Purchase, Purchases
from costcalc.questions.candidates import cheapest_distinct
from costcalc.questions.carbon import owned_carbon_kg, rented_carbon_kg
from costcalc.questions.decision import Decision
from costcalc.questions.rent_warnings import provider_name
from costcalc.questions.renting import PricedRentals, Rental
from costcalc.questions.setups import reference_tokens_per_s
from pricing.hosts import KINDS


class Sides:
    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.context, self.needs, self.work = decision.context, decision.needs, decision.work
        self.months = decision.finance.horizon_months
        self.gpu_hours = self.work.hours_per_month * self.months * self.needs.reference_count
        self.tokens_per_s = reference_tokens_per_s(self.context.catalog, self.needs)

    def buy(self, purchase: Purchase) -> Json:
        gpu, listing, machine, owned, costs, total = purchase
        buy = self.context.request.buy
        month = owning_month(self.work, owned, NO_RENT)
        running_months = max(self.months - owned.lead_time_months, 0)
        energy_kwh = month.energy_kwh * running_months
        return {
            "gpu": gpu and gpu.id,
            "gpu_name": gpu and gpu.name,
            "vram_gb": gpu and gpu.vram_gb,
            "gpu_count": machine.gpu_count,
            "machine": KINDS[machine.kind],
            "machine_count": machine.machine_count,
            "condition": listing.condition if listing else None if buy.condition == "any" else buy.condition,
            "relative_speed": owned.speed,
            "speed_basis": speed_basis(self.context, self.needs, gpu, buy.relative_speed),
            "tokens_per_s": self.tokens_per_s and significant(self.tokens_per_s * owned.speed),
            "busy_hours": cents(month.busy_hours * running_months),
            "power_w": owned.power_w,
            "power_limit_w": machine.limit_w or None,
            "energy_kwh": cents(energy_kwh),
            "carbon_kg": cents(owned_carbon_kg(self.context, energy_kwh)),
            "total": cents(total),
            "per_gpu_hour": rate(total / self.gpu_hours),
            "costs": lines_in_cents(costs),
            "own_price": listing is None or listing.own,
            "source": listing and listing.source,
            "date": listing and listing.date.isoformat(),
        }

    def rent(self, rental: Rental) -> Json:
        offer, gpu, rented, costs = rental.offer, rental.gpu, rental.rented, rental.costs
        busy_hours = used_hours(self.work, rented)
        return {
            "provider": rental.provider,
            "provider_name": rental.provider and provider_name(self.context, rental.provider),
            "instance": offer and offer.instance,
            "instance_count": rental.instance_count,
            "region": (offer and offer.region) or None,
            "plan": rental.plan,
            "marketplace": offer is not None and offer.marketplace,
            "gpu": gpu and gpu.id,
            "gpu_name": gpu and gpu.name,
            "vram_gb": gpu and gpu.vram_gb,
            "gpu_count": rental.gpu_count,
            "relative_speed": rented.speed,
            "speed_basis": speed_basis(
                self.context, self.needs, gpu, self.context.request.rent.relative_speed
            ),
            "tokens_per_s": self.tokens_per_s and significant(self.tokens_per_s * rented.speed),
            "hourly_price": float(f"{rented.hourly_price:.10g}"),
            "upfront_price": cents(rented.upfront_price),
            "commitment_months": rented.commitment_months,
            "billed_hours": cents(renting_month(self.work, rented).billed_hours * self.months),
            "carbon_kg": cents(rented_carbon_kg(self.context, self.needs, rental, busy_hours * self.months)),
            "total": cents(rental.total),
            "per_gpu_hour": rate(rental.total / self.gpu_hours),
            "costs": lines_in_cents(costs),
            "own_price": offer is None or offer.own,
            "source": offer and offer.source,
            "date": offer and offer.date.isoformat(),
        }

    def alternatives(self) -> Json:
        """The next best of each side: another GPU to buy, another GPU or provider to rent."""
        purchases, priced, buy, rent = self.decision.purchases, self.decision.rentals, [], []
        if isinstance(purchases, Purchases):
            ranked = cheapest_distinct(purchases.totals, purchases.machines.gpu.item)
            buy = [self.buy(purchases.one(self.context, index)) for index in ranked[1:]]
        if isinstance(priced, PricedRentals):
            rentals = priced.rentals
            ranked = cheapest_distinct(
                priced.totals, lambda at: (rentals.gpu.item(at), rentals.provider.item(at))
            )
            rent = [self.rent(priced.one(self.context, index)) for index in ranked[1:]]
        return {"buy": buy, "rent": rent}
