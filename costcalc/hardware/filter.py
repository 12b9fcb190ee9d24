"""The one filter: it applies rule after rule to candidates, and keeps the reason for each that it drops."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from costcalc.errors import FieldError, Refusal
from costcalc.model.units import Bools, Ints

Wording = str | Callable[[Bools], str]  # a callable is given the candidates that were left before its rule


class Rule(NamedTuple):
    passes: Bools
    field: str  # the one to relax
    reason: Wording  # what a dropped candidate lacks, and the remedy
    none_left: Wording | None = None  # the same of a search that it ends, where that reads differently


class Obstacle(NamedTuple):
    """Why a search found nothing: the field to relax, and how."""

    field: str
    message: str

    def as_error(self, lead: str) -> FieldError:
        return FieldError(self.field, f"{lead}: {self.message}")


def among(size: int, indices: Iterable[int]) -> Bools:
    chosen = np.zeros(size, dtype=np.bool_)
    chosen[list(indices)] = True
    return chosen


def _worded(wording: Wording, left: Bools) -> str:
    return wording if isinstance(wording, str) else wording(left)


class _Step(NamedTuple):
    rule: Rule
    gpu_index: Ints
    before: Bools


class Filter:
    def __init__(self, gpu_index: Ints, kept: Bools | None = None) -> None:
        self.gpu_index = gpu_index
        self.kept: Bools = np.ones(len(gpu_index), dtype=np.bool_) if kept is None else kept
        self._steps: list[_Step] = []

    def require(self, *rules: Rule) -> None:
        for rule in rules:
            self._steps.append(_Step(rule, self.gpu_index, self.kept))
            self.kept = self.kept & rule.passes

    def prefer(self, rule: Rule | Bools) -> None:
        """A rule that gives way rather than leave no candidate."""
        rule = rule if isinstance(rule, Rule) else Rule(rule, "", "")
        if np.count_nonzero(self.kept & rule.passes):
            self.require(rule)

    def continue_with(self, gpu_index: Ints) -> None:
        """Go on with other candidates, made from those that are left: machines around cards."""
        self.gpu_index, self.kept = gpu_index, np.ones(len(gpu_index), dtype=np.bool_)

    def _last_straw(self) -> _Step | None:
        if np.count_nonzero(self.kept):
            return None
        return next(step for step in self._steps if not np.count_nonzero(step.before & step.rule.passes))

    def obstacle(self) -> Obstacle | None:
        """From the rule that left none, if one did."""
        if (step := self._last_straw()) is None:
            return None
        return Obstacle(step.rule.field, _worded(step.rule.none_left or step.rule.reason, step.before))

    def refuse_empty_list(self) -> None:
        if step := self._last_straw():
            raise Refusal.of(step.rule.field, f"No card is left. {_worded(step.rule.reason, step.before)}")

    def left_out(self) -> dict[int, FieldError]:
        """For each GPU that has no candidate left, the rule that dropped its last."""
        reasons: dict[int, FieldError] = {}
        for rule, gpu_index, before in self._steps:
            if gone := set(gpu_index[before].tolist()) - set(gpu_index[before & rule.passes].tolist()):
                reasons |= dict.fromkeys(gone, FieldError(rule.field, _worded(rule.reason, before)))
        return dict(sorted(reasons.items()))
