"""How a model is trained: what its memory and its speed both follow from."""

import datetime
from typing import NamedTuple

from costcalc.errors import FieldError, Refusal
from costcalc.inputs.request import SAVERS
from costcalc.model import memory
from costcalc.model.memory import Factors, Footprint, Saving, Shape
from pricing.catalog import Catalog, bundled_catalog
from pricing.names import name_key, one_of, shortened
from pricing.performance.training import MemorySaver

# What a snapshot from before there were savers was answered with.
_32_BIT_LOGITS = MemorySaver(
    "none", True, 2, 12, 4, False, False, 1, "AdamW in mixed precision", "", datetime.date.min
)
_ALL_STATE = Saving(2, 12, 0, False)


class Recipe(NamedTuple):
    shape: Shape
    method: str
    precision: int
    context_tokens: int
    saver: MemorySaver

    @property
    def frozen_bits(self) -> int | None:
        """The width at which the model is held while adapters are trained; None in full training."""
        # QLoRA computes at 16 bits on a 4-bit model, so only a precision of 8 changes its model's width.
        return {"full": None, "lora": self.precision, "qlora": 8 if self.precision == 8 else 4}[self.method]

    @property
    def saving(self) -> Saving:
        saver = self.saver
        return Saving(saver.gradient_bytes, saver.optimizer_bytes, saver.logit_bytes, saver.weights_on_host)

    @property
    def host_gb(self) -> float:
        """What offloading moves to the host: AdamW's state in mixed precision, and perhaps the weights."""
        weight_bytes = self.saver.weights_on_host * (self.frozen_bits or max(self.precision, 16)) / 8
        trained_bytes = sum(memory.trained_bytes(self.precision, _ALL_STATE)) * self.saver.optimizer_on_host
        each_bytes = weight_bytes + (0 if self.frozen_bits else trained_bytes)
        return self.shape.parameters * each_bytes / memory.BYTES_PER_GB

    def footprint(self, batch_size: int, checkpointing: bool, factors: Factors) -> Footprint:
        tokens = self.context_tokens * batch_size
        return memory.training_footprint(
            self.shape, self.precision, self.frozen_bits, tokens, factors, checkpointing, self.saving
        )


def memory_saver(catalog: Catalog, name: str | None) -> MemorySaver:
    """The saver of this name, or the catalog's default."""
    savers = catalog.rows(MemorySaver)
    if name is None:
        return next((saver for saver in savers if saver.default), _32_BIT_LOGITS)
    for saver in (*savers, *bundled_catalog().rows(MemorySaver)):
        if name_key(saver.id) == name_key(name):
            return saver
    message = f"{shortened(name)} is not a memory saver. Use {one_of(SAVERS)}."
    raise Refusal([FieldError("workload.memory_saver", message)])
