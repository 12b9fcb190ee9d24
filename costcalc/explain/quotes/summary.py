"""Which quote is the cheapest, by how much, and why."""

from costcalc.explain.leads import with_lead
from costcalc.inputs import wording
from costcalc.inputs.notes import Json
from costcalc.inputs.settle import Inputs

_CLOSE_SHARE = 0.05


def _why(inputs: Inputs, best: Json, second: Json) -> str:
    if best["side"] == second["side"]:
        line = max(best["costs"], key=lambda line: second["costs"][line] - best["costs"][line])
        if best["terms"] == second["terms"]:
            return f", mostly on {wording.label(line).lower()}"
        return f" ({best['terms']} against {second['terms']})"
    if best["per_gpu_hour"] is None or inputs.traffic:
        return ""
    own, other = (inputs.money(each["per_gpu_hour"]) for each in (best, second))
    return f": {own} against {other} a GPU-hour of work"


def _range(answer: Json) -> str:
    """The stretch of utilization in which it stays the cheapest, and who takes over on either side."""
    stretches, now = answer["winners"] or [], answer["utilization"]
    for place, stretch in enumerate(stretches):
        low, high = stretch["from_utilization"], stretch["to_utilization"]
        if stretch["name"] == answer["best"] and low <= now <= high:
            below = [f'below {low:.0%}, "{each["name"]}" wins' for each in stretches[:place][-1:]]
            above = [f'above {high:.0%}, "{each["name"]}" wins' for each in stretches[place + 1 :][:1]]
            if not below + above:
                return " It wins at any utilization."
            return f" That is at {now:.0%} utilization; {'; '.join(below + above)}."
    return ""


def summary(inputs: Inputs, answer: Json) -> str:
    """Warns of a close call too."""
    (best, *others), money = answer["items"], inputs.money
    cost = f"{money(best['total'])} over {wording.months(answer['horizon_months'])}"
    sentence = f'"{best["name"]}" is the only quote, at {cost}.'
    for second in others[:1]:
        gap = f"{money(second['extra'])} less than" if second["extra"] else "the same as"
        why = _why(inputs, best, second) if second["extra"] else ""
        sentence = f'"{best["name"]}" is the cheapest, at {cost}. That is {gap} "{second["name"]}"{why}.'
        sentence += _range(answer)
        if second["extra"] < _CLOSE_SHARE * abs(second["total"]):
            close = "are under a twentieth apart. Check what was assumed for each before you choose."
            inputs.notes.warn("close_call", f'"{best["name"]}" and "{second["name"]}" {close}')
    if best["cash_at_start"] > 0:
        sentence += f" It takes {money(best['cash_at_start'])} on the first day."
    return with_lead(inputs, sentence)
