"""Published training speeds and whole runs, and the estimates that the fit starts from."""

import datetime
from dataclasses import dataclass
from typing import ClassVar

from costcalc.inputs.model_size import shape_of, typical_shape
from costcalc.model.memory import Shape
from pricing.catalog import bundled_catalog
from pricing.performance.models import find_model
from pricing.tables import R, parse_table
from scripts.speed.evidence import MEASUREMENTS


@dataclass(frozen=True, slots=True)
class Source:
    TABLE: ClassVar[str] = "training_sources.csv"
    id: str
    publisher: str  # whose tables are left out together
    tuned: bool  # hand-written kernels or a vendor's showcase; model-labelled
    source: str
    date: datetime.date | None


@dataclass(frozen=True, slots=True)
class Result:
    """The steady rate of a whole setup, with packed samples and 2,048 tokens or more in a step."""

    TABLE: ClassVar[str] = "training_speeds.csv"
    table: str  # the id of its source
    gpu: str
    gpu_count: int
    model: str
    parameters_b: float | None  # where the catalog lacks the model
    method: str
    precision: int
    context_tokens: int
    checkpointing: float | None  # 0.5 where selective; none where not stated
    saver: str | None
    tokens_per_s: float


@dataclass(frozen=True, slots=True)
class WholeRun:
    """A finished pre-training run."""

    TABLE: ClassVar[str] = "training_runs.csv"
    name: str
    publisher: str
    gpu: str
    gpu_count: int | None
    model: str
    parameters_b: float | None
    precision: int
    context_tokens: int | None
    tokens_b: float
    gpu_hours: float
    note: str
    source: str
    date: datetime.date


@dataclass(frozen=True, slots=True)
class Estimate:
    TABLE: ClassVar[str] = "training_estimates.csv"
    name: str
    value: float
    spread: float  # prior standard deviation of its logarithm; 0 where it is not fitted
    unit: str
    meaning: str


def read(row_type: type[R]) -> tuple[R, ...]:
    return parse_table(row_type, (MEASUREMENTS / row_type.TABLE).read_bytes())


def shape(row: Result | WholeRun) -> Shape:
    catalog = bundled_catalog()
    if row.parameters_b is None:
        return shape_of(find_model(catalog, row.model))
    return typical_shape(catalog, row.parameters_b)
