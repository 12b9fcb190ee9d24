"""A summary opens with whatever most limits the comparison, and closes with what qualifies the totals."""

from costcalc.inputs.settle import Inputs

_GAVE_WAY = ("budget_limited", "needs_lowered", "memory_lowered", "fleet_limited")  # these are always said
_MOST_LIMITING_FIRST = (
    *(
        "implausible_input",
        "gpu_count_assumed",
        "location_assumed",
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
_AFTERWARDS = (
    "close_call",
    "measure_first",
    "run_spread",
    "gpus_shared",
    "dense_assumed",
    "memory_full",
    "household_circuit",
    "reference_unpriced",
    "idle_counted",
    "several_at_once",
    "rented_in_bursts",
)
_RIVALS = (  # the summary names the first two; the warnings have all
    "part_affordable",
    "more_cards_cheaper",
    "one_job_assumed",
    "fewer_bits",
    "linked_machines",
    "commitment_cheaper",
    "cheaper_api",
    "more_memory_in_reach",
    "faster_for_little",
    "new_instead",
    "marketplace_cheaper",
    "smaller_instances",
)


def with_lead(inputs: Inputs, summary: str) -> str:
    if not (leads := inputs.notes.leads):
        return summary
    most = [leads[code] for code in _MOST_LIMITING_FIRST if code in leads][:1]
    gave_way = [leads[code] for code in _GAVE_WAY if code in leads]
    rivals = [leads[code] for code in _RIVALS if code in leads][:2]
    summary = " ".join([summary, *(leads[code] for code in _AFTERWARDS if code in leads), *rivals])
    return " ".join(
        [*most, *gave_way, summary] if "implausible_input" in leads else [*gave_way, *most, summary]
    )
