"""How many tokens a second each setup trains on."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from costcalc.hardware.speed import card_speeds, scaling
from costcalc.inputs.training import Recipe
from costcalc.model import memory, training
from costcalc.model.training import Coefficients, Setups, Work
from costcalc.model.units import Bools, Floats, Ints, Numbers
from pricing.catalog import Catalog, bundled_catalog, per_catalog
from pricing.gpus import gpu_table
from pricing.performance.speeds import BASELINE_GPU, link, number_format, pcie_multiple
from pricing.performance.training import TrainingFactor, TrainingRate

_MIXTURE_SHARE = 0.9  # of the parameters that a token uses, below which a model counts as a mixture
_EVIDENCE = {
    "card": "training was measured on the {}",
    "family": "training was measured on cards of the same design as the {}, but not on it",
    "none": "no training was measured on a card of the same design as the {}, so the range is wider",
}


class TrainingSpeeds(NamedTuple):
    """Steady rates of whole setups. Eight in ten measurements from other sources lie from low to high."""

    tokens_per_s: Floats
    low: Floats
    high: Floats


class _Cards(NamedTuple):
    tflops: Floats
    fp8: Bools
    bandwidth_gb_s: Floats
    fabric: Bools
    pcie_multiple: Floats
    evidence: tuple[str, ...]
    unmeasured: Bools


def training_speeds(
    catalog: Catalog, recipe: Recipe, checkpointing: bool | Bools, gpu_index: Ints, gpu_count: Ints
) -> TrainingSpeeds:
    """Whether the job fits a setup's memory is not checked."""
    work, setups = work_of(recipe, checkpointing), setups_of(catalog, recipe, gpu_index, gpu_count)
    rate = training.steady_tokens_per_s(work, setups, _coefficients(catalog))
    factors, kind = training_factors(catalog), "mixture" if is_mixture(recipe) else "dense"
    unmeasured = _cards(catalog, recipe.precision).unmeasured[gpu_index] | (recipe.precision == 32)
    doubt = np.where(unmeasured, factors["unmeasured_doubt"].value, 1)
    low, high = (rate * factors[f"{kind}_{end}"].value ** doubt for end in ("low", "high"))
    return TrainingSpeeds(rate, low, high)


def training_basis(catalog: Catalog, recipe: Recipe, gpu_index: int) -> str:
    """What one GPU's figure rests on."""
    evidence = _EVIDENCE[_cards(catalog, recipe.precision).evidence[gpu_index]]
    said = [
        "Modelled from the card's arithmetic and bandwidth, for packed samples and fused attention; "
        f"{evidence.format(gpu_table(catalog).rows[gpu_index].name)}."
    ]
    if is_mixture(recipe):
        said.append(
            "Mixtures of experts are little measured, and only on vendors' tuned software with balanced "
            "routing: stock software can be much slower."
        )
    if recipe.precision == 32:
        said.append("No training at 32 bits was measured.")
    if recipe.saver.optimizer_on_host:
        said.append("Offloading is little measured, and depends on the host.")
    return " ".join(said)


def overhead_share(catalog: Catalog, gpu_count: Numbers) -> Numbers:
    """The allowance for restarts and evaluation: a run takes 1 + this times as long as at the steady rate."""
    factors = training_factors(catalog)
    return training.overhead_share(gpu_count, factors["overhead_1"].value, factors["overhead_1024"].value)


def is_mixture(recipe: Recipe) -> bool:
    return recipe.shape.active_parameters < _MIXTURE_SHARE * recipe.shape.parameters


@per_catalog
def training_factors(catalog: Catalog) -> Mapping[str, TrainingFactor]:
    """By name. The bundled ones stand in for those that a snapshot lacks."""
    return {row.name: row for each in (bundled_catalog(), catalog) for row in each.rows(TrainingFactor)}


def work_of(recipe: Recipe, checkpointing: Numbers) -> Work:
    frozen_bits, number_bytes = recipe.frozen_bits, max(recipe.precision, 16) / 8
    weight_bytes = recipe.shape.parameters * (frozen_bits / 8 if frozen_bits else number_bytes)
    trained_bytes = 0 if frozen_bits else sum(memory.trained_bytes(recipe.precision, recipe.saving))
    return Work(
        shape=recipe.shape,
        context_tokens=recipe.context_tokens,
        adapters=int(frozen_bits is not None),
        quantized=int(frozen_bits == 4 or recipe.method == "qlora"),
        checkpointing=checkpointing * 1.0,
        number_bytes=number_bytes,
        weight_bytes=weight_bytes,
        state_bytes=weight_bytes + recipe.shape.parameters * trained_bytes,
        weights_on_host=recipe.saver.weights_on_host,
        optimizer_on_host=recipe.saver.optimizer_on_host,
        saver_time=recipe.saver.time_multiple,
    )


def setups_of(catalog: Catalog, recipe: Recipe, gpu_index: Ints, gpu_count: Ints) -> Setups:
    cards = _cards(catalog, recipe.precision)
    unsplit = np.ones_like(gpu_count)  # The model works out for itself what sharding costs.
    return Setups(
        gpu_count=gpu_count,
        tflops=cards.tflops[gpu_index],
        fp8=cards.fp8[gpu_index] & (recipe.method != "qlora"),
        bandwidth_gb_s=cards.bandwidth_gb_s[gpu_index],
        vram_bytes=gpu_table(catalog).vram_gb[gpu_index] * memory.BYTES_PER_GB,
        fabric=cards.fabric[gpu_index],
        waiting=gpu_count / scaling(catalog, "training", gpu_index, gpu_count, unsplit) - 1,
        pcie_multiple=cards.pcie_multiple[gpu_index],
    )


@per_catalog
def _coefficients(catalog: Catalog) -> Coefficients:
    factors = training_factors(catalog)
    return Coefficients(*(factors[name].value for name in Coefficients._fields))


@per_catalog
def _cards(catalog: Catalog, precision: int) -> _Cards:
    gpus = gpu_table(catalog).rows
    known = {row.gpu: row for each in (bundled_catalog(), catalog) for row in each.rows(TrainingRate)}
    relative = card_speeds(catalog, "training", 16).speed
    # A GPU that the table lacks takes its relative speed.
    rows = [
        known.get(gpu.id) or TrainingRate(gpu.id, speed * known[BASELINE_GPU].tflops, "none")
        for gpu, speed in zip(gpus, relative, strict=True)
    ]
    tflops = np.array([row.tflops for row in rows])
    formats = np.array([number_format(gpu, "training", precision) for gpu in gpus])
    if precision == 32:
        # TF32 runs at half the 16-bit rate. Without it the work goes to the ordinary cores.
        ordinary = np.array([gpu.fp32_tflops for gpu in gpus])
        tflops = np.where(formats == "tf32", tflops / 2, np.minimum(tflops, ordinary))
    evidence = tuple(row.evidence for row in rows)
    return _Cards(
        tflops=tflops,
        fp8=formats == "fp8",
        bandwidth_gb_s=np.array([gpu.bandwidth_gb_s for gpu in gpus]),
        fabric=np.array([link(gpu) == "fabric" for gpu in gpus]),
        pcie_multiple=np.array([pcie_multiple(gpu) for gpu in gpus]),
        evidence=evidence,
        unmeasured=np.array(evidence) == "none",
    )
