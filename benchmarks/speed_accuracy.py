"""Leave one GPU out of the speed fit, beside the spec sheet: python -m benchmarks.speed_accuracy"""

from collections.abc import Callable

import numpy as np

from costcalc.inputs.request import TASKS
from costcalc.model.units import Floats
from pricing.gpus import Gpu
from scripts.speed.accuracy import Study
from scripts.speed.cards import rated_tflops
from scripts.speed.evidence import Evidence, load_evidence


def _errors(ratios: Floats) -> str:
    median, high = np.quantile(abs(ratios - 1), [0.5, 0.9])
    return f"{median:.1%} / {high:.1%}"


def _row(evidence: Evidence, study: Study, task: str) -> list[str]:
    trials = study.trials(task)

    def baseline(spec: Callable[[Gpu], float]) -> str:
        ratios = [study.ratio(trial, lambda other: spec(evidence.gpus[other.gpu])) for trial in trials]
        return _errors(np.array(ratios))

    return [
        task,
        f"{len({trial.gpu for trial in trials})} / {len(trials)}",
        _errors(study.ratios(task, held_out=True, like_for_like=True)),
        _errors(study.ratios(task, held_out=True, like_for_like=False)),
        baseline(lambda gpu: gpu.fp32_tflops),
        baseline(lambda gpu: rated_tflops(gpu, evidence.estimates)),
        baseline(lambda gpu: gpu.bandwidth_gb_s),
    ]


def main() -> None:
    evidence = load_evidence()
    study = Study(evidence)
    header = [
        "task",
        "GPUs / results",
        "like for like",
        "task figure",
        "FP32 TFLOPS",
        "tensor TFLOPS",
        "bandwidth",
    ]
    print("Error in relative speed with the GPU held out: median / 90th percentile\n")
    for cells in (header, ["---"] * len(header), *(_row(evidence, study, task) for task in TASKS)):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
