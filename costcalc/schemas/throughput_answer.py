"""The shape of a throughput answer. The members of the other task are null."""

from marshmallow import Schema

from costcalc.schemas.parts import flag, integer, many, number, one, text, word
from costcalc.schemas.shapes import Assumption, CatalogRef, Caution

TASKS = ("inference", "training")


class BatchPoint(Schema):
    batch_size = integer("Requests in flight.")
    output_tokens_per_s = number("Of the whole replica.")
    tokens_per_s_per_user = number()
    requests_per_s = number()


class ThroughputAnswer(Schema):
    summary = text()
    task = word(TASKS)
    model = text()
    precision = integer()
    gpu = text()
    gpu_name = text()
    gpu_count = integer()
    batch_size = integer("Requests in flight; 0 where even one misses min_tokens_per_s.", null=True)
    output_tokens_per_s = number("Of the whole replica.", null=True)
    tokens_per_s_per_user = number(null=True)
    requests_per_s = number(null=True)
    curve = many(BatchPoint, "From one request up to the most that the setup takes.", null=True)
    tokens_per_s = number("Steady training, of the whole setup.", null=True)
    checkpointing = flag(null=True)
    per_gpu_gb = number("Memory that training needs on each GPU.", null=True)
    low = number("Of the whole setup's tokens. Eight in ten measurements lie from `low` to `high`.")
    high = number()
    basis = text("What the figures rest on.")
    assumptions = many(Assumption)
    warnings = many(Caution)
    catalog = one(CatalogRef)
