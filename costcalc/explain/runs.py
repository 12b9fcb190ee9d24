"""What an answer says of training runs: their days, their speeds and the doubt in those."""

import math
from typing import Any

import numpy as np

from costcalc.hardware.run_speeds import is_checkpointed, restart_share, run_speed
from costcalc.hardware.training import is_mixture, training_basis, training_factors
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.rounding import significant
from costcalc.inputs.settle import Inputs
from costcalc.model.comparison import verdict
from costcalc.model.demand import Runs
from costcalc.model.units import DAYS_PER_MONTH
from costcalc.options.decision import Decision
from costcalc.options.option import Option, Rental, priced

AnyOption = Option[Any, Any]

_TOKENS_PER_RUN_LEAST = 100_000  # under a hundred steps
_JUST_PAST = 1.05  # times a deadline, where a rounded duration may read the same
_MOST_RUNS_TOLD = 100_000
_NOTABLE_SHARE = 0.1


def is_modelled(inputs: Inputs, side: str) -> bool:
    given = getattr(inputs.request, side)
    return given.tokens_per_s is None and given.relative_speed is None


def _counted_as(inputs: Inputs, option: AnyOption) -> tuple[int, int]:
    """The GPU and the count whose speed a setup has. One with no GPU named is the reference."""
    if option.gpu is None:
        return inputs.job.reference_gpu, inputs.job.reference_count
    return option.setup.gpu_index, option.setup.gpus_used


def speed_error(inputs: Inputs, side: str, option: AnyOption) -> tuple[float, float]:
    """Multiples of a side's speed between which eight in ten measurements fall."""
    if not is_modelled(inputs, side):
        return 1.0, 1.0
    speed, low, high = run_speed(inputs.catalog, inputs.job, *_counted_as(inputs, option))
    return low / speed, high / speed


def _checkpointing(inputs: Inputs, option: AnyOption) -> bool:
    return bool(is_checkpointed(inputs.catalog, inputs.job, *_counted_as(inputs, option)))


def run_json(inputs: Inputs, side: str, option: AnyOption) -> Json:
    """The members of a side that a run sets."""
    if (runs := inputs.runs) is None:
        return {"run_days": None, "checkpointing": None}
    modelled = is_modelled(inputs, side)
    return {
        "tokens_per_s": significant(option.speed * runs.reference_tokens_per_s),
        "speed_basis": "estimated" if modelled else "given",
        "run_days": significant(runs.days(option.speed)),
        "checkpointing": _checkpointing(inputs, option) if modelled else None,
    }


def _sides(decision: Decision) -> dict[str, AnyOption]:
    both = {"buy": decision.purchase, "rent": decision.rental}
    return {side: option for side, option in both.items() if option}


def _modelled_sides(decision: Decision) -> dict[str, AnyOption]:
    return {side: option for side, option in _sides(decision).items() if is_modelled(decision.inputs, side)}


def note_runs(decision: Decision, runs: Runs) -> None:
    """Speeds are stated in tokens, and the deadline stands for the limit on them."""
    inputs, modelled = decision.inputs, _modelled_sides(decision)
    notes, catalog, job, workload = inputs.notes, inputs.catalog, inputs.job, inputs.request.workload
    for field in (
        "workload.max_slowdown",
        "workload.checkpointing",
        "buy.relative_speed",
        "rent.relative_speed",
    ):
        notes.assumptions.pop(field, None)
    if not (modelled and job.model and job.model.recipe):
        return
    row, shares = training_factors(catalog)["overhead_1024"], {}
    for side, option in modelled.items():
        gpu, count = _counted_as(inputs, option)
        shares[side] = float(restart_share(catalog, job, count))
        source = (
            f"{training_basis(catalog, job.model.recipe, gpu)} "
            f"{'With' if _checkpointing(inputs, option) else 'Without'} checkpointing, and with "
            f"{shares[side]:.0%} more time for restarts and evaluation."
        )
        speed = option.speed * runs.reference_tokens_per_s
        notes.assume(f"{side}.tokens_per_s", speed, "estimate", source, row.date)
    # Sent back, these two must leave the reference's speed as it is, since hours are counted on it.
    if workload.restart_share is None:
        each = " and ".join(f"{share:.0%} to {side}" for side, share in shares.items())
        source = f"The reference's; it grows with the GPUs: {each}. {row.source}: {row.value:.0%}"
        share = float(restart_share(catalog, job, job.reference_count))
        notes.assume("workload.restart_share", share, "estimate", source, row.date)
    if workload.checkpointing is None:
        needed = bool(is_checkpointed(catalog, job, job.reference_gpu, job.reference_count))
        if all(_checkpointing(inputs, option) == needed for option in _sides(decision).values()):
            notes.assume("workload.checkpointing", needed, "default", "Only where memory needs it")


def _warn_of_deadline(decision: Decision, runs: Runs, side: str, option: AnyOption) -> None:
    inputs, days, latest = decision.inputs, runs.days(option.speed), runs.deadline_days * (1 + 1e-6)
    setup = wording.gpus(option.setup.gpus_used, option.gpu.name) if option.gpu else "setup"
    assumed = inputs.request.workload.deadline_days is None
    slowest = days / speed_error(inputs, side, option)[0]
    just = "just " * ((days if days > latest else slowest) < _JUST_PAST * latest)
    past = f"on the {setup} to {side}, {just}past the {'assumed ' * assumed}deadline of "
    past += wording.counted(runs.deadline_days, "day")
    if days > latest:
        late = f"A run takes {wording.duration(days)} {past}."
        said = side == "buy" and option.setup.needs_lowered  # by the warning of what gave way
        message = f"{late} Allow more GPUs, or raise workload.deadline_days."
        inputs.notes.warn("deadline_missed", message, "" if said else late)
    elif slowest > latest and side == decision.verdict and not assumed:
        inputs.notes.warn(
            "deadline_tight",
            f"At the low end of the speed model, a run takes {wording.duration(slowest)} {past}. "
            "For a margin, lower workload.deadline_days.",
        )


def _warn_of_close_call(decision: Decision) -> None:
    """Both speeds go to each end of the speed model together; and each alone, where the GPUs differ."""
    inputs, comparison, modelled = decision.inputs, decision.comparison, _modelled_sides(decision)
    if comparison is None or not modelled:
        return
    notes, terms, apart = inputs.notes, {}, len({each.setup.gpu_index for each in modelled.values()}) > 1
    for side, option in modelled.items():
        low, high = speed_error(inputs, side, option)
        alone = [low, high, 1, 1] if side == "buy" else [1, 1, low, high]
        terms[side] = option.terms._replace(
            relative_speed=option.speed * np.array([low, high, *alone * apart])
        )
    savings = np.atleast_1d(comparison._replace(**terms).savings())
    if {verdict(savings.min()), verdict(savings.max())} != {decision.verdict}:
        notes.warnings[:] = [each for each in notes.warnings if each["code"] != "close_call"]
        notes.warn(
            "close_call",
            "Too close to call: the verdict changes within the error of the speed model. Rent such a setup "
            "for an hour, time a hundred steps of your own job, and give "
            f"{' and '.join(f'{side}.tokens_per_s' for side in modelled)}.",
            first=True,
        )


def _warn_of_cluster(inputs: Inputs, rental: Rental) -> None:
    count = rental.setup.instance_count
    if count > 1 and all(each["code"] != "cluster_quote" for each in inputs.notes.warnings):
        inputs.notes.warn(
            "cluster_quote",
            f"The run takes {count:,} instances at once. Get a quote: a listed rent promises neither that "
            "many nor a fast network between them.",
        )


def _warn_of_spread_run(inputs: Inputs, runs: Runs, rental: Rental) -> None:
    """Credits, discounting and a trend make it matter when the run is done, and one run is done at once."""
    terms, finance = rental.terms, inputs.finance
    if runs.count > 1 or terms.commitment_months:
        return
    if not (terms.credits or terms.price_change_per_year or finance.discount_rate):
        return
    months = min(math.ceil(runs.days(rental.speed) / DAYS_PER_MONTH), finance.horizon_months)
    terms = terms._replace(storage_gb=0.0, egress_gb_per_month=0.0)
    now = priced(
        rental.setup, terms, terms.duty(runs.hours(months)), finance._replace(horizon_months=months)
    ).total
    spread = priced(rental.setup, terms, rental.duty, finance).total
    if abs(now - spread) > _NOTABLE_SHARE * max(now, spread, 1):
        lead = (
            f"The rent is counted as spread over {wording.months(inputs.finance.horizon_months)}; "
            f"done now, the run costs {inputs.money(now)}."
        )
        remedy = "Set finance.horizon_months to the time in which you need the GPUs."
        inputs.notes.warn("run_spread", f"{lead} {remedy}", lead)


def warn_of_mixture(inputs: Inputs) -> None:
    if (model := inputs.job.model) and model.recipe and is_mixture(model.recipe):
        inputs.notes.warn(
            "mixture_unmeasured",
            f"{model.name} is a mixture of experts. Their training is little measured, and only on vendors' "
            "tuned software: yours can be less than half as fast. Time a hundred steps before you commit.",
        )


def warn_of_runs(decision: Decision, runs: Runs) -> None:
    inputs, modelled = decision.inputs, _modelled_sides(decision)
    _warn_of_close_call(decision)
    for side, option in _sides(decision).items():
        _warn_of_deadline(decision, runs, side, option)
    if decision.rental:
        _warn_of_cluster(inputs, decision.rental)
        _warn_of_spread_run(inputs, runs, decision.rental)
    if "rent" in modelled and modelled["rent"].gpu is None:
        setup = wording.setup(inputs.job.reference_count, inputs.reference.name)
        assumed = f"Your quote is assumed to be as fast as {setup}."
        inputs.notes.warn("speed_assumed", f"{assumed} Give rent.tokens_per_s, or rent.gpu.", assumed)
    if modelled:
        warn_of_mixture(inputs)
    if runs.tokens < _TOKENS_PER_RUN_LEAST:
        what = f"no model learns from {wording.counted(runs.tokens, 'token')}"
        inputs.notes.warn(
            "implausible_input",
            f"workload.train_tokens: {what}. That is probably samples or millions: give the tokens.",
            f"Check workload.train_tokens: {what}.",
            first=True,
        )


def _owning_pays_from(decision: Decision, runs: Runs) -> str:
    even, inputs = decision.break_even, decision.inputs
    if even.utilization is None or not even.owning_wins_above:
        return ""
    count = int(runs.count * even.utilization / inputs.demand.utilization) + 1
    return f" Owning pays from {wording.counted(count, 'run')} in that time." * (1 < count <= _MOST_RUNS_TOLD)


def run_advice(decision: Decision, runs: Runs, setups: dict[str, str]) -> str:
    """What to rent or buy, how long a run takes and what it costs. `setups` names each side's."""
    inputs, sides, won = decision.inputs, _sides(decision), decision.verdict
    money, horizon = inputs.money, wording.months(inputs.finance.horizon_months)
    if (rental := decision.rental) and rental.setup.offer is None:
        quoted = wording.gpus(rental.setup.gpu_count, rental.gpu.name) if rental.gpu else "setup"
        setups = setups | {"rent": f"the {quoted} of your quote"}
    best, lost = sides[won], "rent" if won == "buy" else "buy"
    cost = money(best.total)
    if runs.count > 1:
        cost = f"{money(best.total / runs.count)} each: {cost} for {runs.count:,} runs"
    takes = f"{'the' if runs.count == 1 else 'a'} run in {wording.duration(runs.days(best.speed))}"
    advice = f"{won.capitalize()}: {setups[won]} does {takes}, for {cost}"
    advice += f" over {horizon}." if won == "buy" or runs.count > 1 else "."
    if lost not in sides:
        obstacle = getattr(decision, lost).obstacle
        if obstacle.field == "buy.budget":
            return f"{advice} The budget buys nothing that does this job."
        return f"{advice} Nothing that would do can be {'bought' if lost == 'buy' else 'rented'}."
    other = sides[lost]
    each, in_all = (" a run", " in all") if runs.count > 1 else ("", "")
    instead = f"would take {wording.duration(runs.days(other.speed))}{each} and cost {money(other.total)}"
    if won == "rent":
        return f"{advice} Buying {setups[lost]} {instead} over {horizon}.{_owning_pays_from(decision, runs)}"
    days = decision.break_even.days
    in_time = days and days <= inputs.finance.horizon_months * DAYS_PER_MONTH
    payback = f", so buying pays for itself in {wording.days(days)}" if days and in_time else ""
    return f"{advice} Renting {setups[lost]} {instead}{in_all}{payback}."
