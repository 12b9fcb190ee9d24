"""A training run, as far as it bears on the size and the speed of a setup."""

from typing import NamedTuple

from costcalc.inputs.model_size import ModelSize


class Run(NamedTuple):
    """It leaves the tokens out, so that runs of other lengths share their candidates."""

    unsaved: ModelSize | None  # the model without checkpointing, where memory decides on that
    checkpointing: bool  # otherwise
    restart_share: float | None  # None: by the count of GPUs
    gpu_count: int | None  # where the user fixed it for both sides
    most_gpus: int  # that the run can keep busy
    named_gpus: frozenset[str]
