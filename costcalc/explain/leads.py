"""A summary opens with whatever most limits the comparison, and closes with what qualifies the totals."""

import re

from costcalc.inputs.settle import Inputs

_GAVE_WAY = ("budget_limited", "needs_lowered", "memory_lowered", "fleet_limited")  # these are always said
_MOST_LIMITING_FIRST = (
    *(
        "implausible_input",
        "unlike_housing",
        "gpu_count_assumed",
        "term_missing",
        "memory_short",
        "host_memory",
        "deadline_missed",
        "circuit_exceeded",
        "api_model_differs",
        "large_replica",
        "fleet_of_desktops",
        "idle_gpus",
        "whole_server",
    ),
    *("several_machines", "overflow", "speed_assumed", "slow_gpu", "thin_price", "currency_assumed"),
)
COMMITMENT_WINS = "commitment_wins"  # a `commitment_cheaper` that beats buying too
_UNSETTLING = (  # these are always said
    "fewer_cards_cheaper",
    "credits_first",
    COMMITMENT_WINS,
    "close_call",
    "measure_first",
    "run_spread",
    "typical_rent_differs",
    "one_job_assumed",
    "provider_dear",
    "cheaper_elsewhere",
    "racks_instead",
    "hours_are_busy",
    "export_controls",
    "location_assumed",
)
_AFTERWARDS = (
    "gpus_shared",
    "dense_assumed",
    "memory_full",
    "household_circuit",
    "reference_unpriced",
    "idle_counted",
    "commitment_unpriced",
    "several_at_once",
    "little_slack",
    "rented_in_bursts",
)
_RIVALS = (  # the summary names two at most; the warnings have all
    "part_affordable",
    "more_cards_cheaper",
    "fewer_bits",
    "linked_machines",
    "commitment_cheaper",
    "more_memory_in_reach",
    "less_up_front",
    "faster_for_little",
    "new_instead",
    "marketplace_cheaper",
    "smaller_instances",
)
_MOST_SENTENCES = 4
_MOST_CHARACTERS = 480
_SENTENCE_END = re.compile(r"\. (?=[A-Z])")


def with_lead(inputs: Inputs, summary: str) -> str:
    """What would make it hard to read is left to the warnings."""
    if not (leads := inputs.notes.leads):
        return summary

    def said(codes: tuple[str, ...]) -> list[str]:
        return [leads[code] for code in codes if code in leads]

    most, gave_way = said(_MOST_LIMITING_FIRST)[:1], said(_GAVE_WAY)
    before = [*most, *gave_way] if "implausible_input" in leads else [*gave_way, *most]
    summary = " ".join([*before, summary, *said(_UNSETTLING)])
    for sentence in (*said(_AFTERWARDS), *said(_RIVALS)[:2]):
        has_room = len(_SENTENCE_END.findall(summary)) + 1 < _MOST_SENTENCES
        if has_room and len(summary) + len(sentence) < _MOST_CHARACTERS:
            summary += f" {sentence}"
    return summary
