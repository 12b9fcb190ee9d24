"""The warnings about a machine and a rented setup, for questions other than buy or rent."""

from costcalc.inputs.notes import Notes
from costcalc.questions.cautions import warn_of_everything
from costcalc.questions.decision import Decision

# These speak of buying against renting, or of hours that one rented setup works all by itself.
_OF_THE_COMPARISON = frozenset(
    {"close_call", "overflow", "nothing_to_rent", "commitment_cheaper", "commitment_unused", "left_running"}
)


def warn_of_setups(decision: Decision, *left_out: str) -> None:
    found = Notes()
    warn_of_everything(decision._replace(context=decision.context._replace(notes=found)), None)
    for warning in found.warnings:
        if warning["code"] not in _OF_THE_COMPARISON and warning["code"] not in left_out:
            decision.context.notes.warn(warning["code"], warning["message"])
