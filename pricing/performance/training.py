"""The rows of the training tables. `python -m scripts.fit_training` writes the first two."""

import datetime
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class TrainingFactor:
    TABLE: ClassVar[str] = "training_factors.csv"
    name: str
    value: float
    unit: str
    origin: str  # catalog where it is fitted, else estimate
    source: str  # what it means, and what it rests on
    date: datetime.date


@dataclass(frozen=True, slots=True)
class TrainingRate:
    """The 16-bit arithmetic that one card sustains in training."""

    TABLE: ClassVar[str] = "training_rates.csv"
    gpu: str
    tflops: float
    evidence: str  # card, family or none: the nearest thing on which training was measured


@dataclass(frozen=True, slots=True)
class MemorySaver:
    """A way to train in less memory. Bytes are those on the GPUs, when computing at 16 bits."""

    TABLE: ClassVar[str] = "memory_savers.csv"
    id: str
    default: bool
    gradient_bytes: float  # for each trained parameter
    optimizer_bytes: float
    logit_bytes: float  # for each token and word of the vocabulary
    optimizer_on_host: bool
    weights_on_host: bool
    time_multiple: float  # besides what using the host costs
    description: str
    source: str
    date: datetime.date
