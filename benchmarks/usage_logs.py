"""Time and memory to size a fleet from large usage logs: python -m benchmarks.usage_logs [NAME...]

Each made-up log is answered with catalog prices in a fresh process, imports and loading the catalog
included. The GPU-hours read are checked against those written.
"""

import datetime
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import costcalc
from benchmarks.figures import peak_memory_mb

START_S = 1_767_225_600  # 2026
YEAR_S = 365 * 86_400

Rows = Iterator[tuple[str, float]]  # each line, and its GPU-seconds


def clock(seconds: float, layout: str = "%Y-%m-%dT%H:%M:%S") -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).strftime(layout)


def jobs(count: int) -> Iterator[tuple[int, int, int, int]]:
    draw = random.Random(1)
    for job in range(count):
        start = START_S + draw.randrange(YEAR_S)
        yield job, start, start + draw.randrange(1, 7200), draw.choice((1, 1, 2, 4, 8))


def job_list() -> Rows:
    yield "job_id,gpu_num,start_time,end_time", 0
    for job, start, end, gpus in jobs(1_000_000):
        yield f"{job},{gpus},{clock(start)},{clock(end)}", gpus * (end - start)


def job_list_day_first() -> Rows:
    yield "Start;End;GPUs", 0
    for _, start, end, gpus in jobs(1_000_000):
        times = ";".join(clock(moment, "%d.%m.%Y %H:%M:%S") for moment in (start, end))
        yield f"{times};{gpus}", gpus * (end - start)


def sacct() -> Rows:
    yield "JobID|Start|End|ElapsedRaw|AllocTRES", 0
    for job, start, end, gpus in jobs(1_000_000):
        tres = f"cpu={8 * gpus},gres/gpu={gpus},mem=64G,node=1"
        yield f"{job}|{clock(start)}|{clock(end)}|{end - start}|{tres}", gpus * (end - start)


def most_jobs() -> Rows:
    yield "start,duration_s,gpus", 0
    for _, start, end, gpus in jobs(5_000_000):
        yield f"{start},{end - start},{gpus}", gpus * (end - start)


def most_readings() -> Rows:
    yield "timestamp,gpus_in_use", 0
    draw = random.Random(1)
    for minute in range(5_000_000):
        gpus = draw.randrange(6400) / 100
        yield f"{START_S + 60 * minute},{gpus}", gpus * 60


def most_gpu_readings() -> Rows:
    yield "timestamp,index,utilization.gpu [%]", 0
    draw, samples = random.Random(1), 5_000_000 // 8
    for sample in range(samples):
        for gpu in range(8):
            percent = draw.choice((0, 35, 99))
            held_s = 10 if sample < samples - 1 else 0
            yield f"{START_S + 10 * sample}.{gpu:02},{gpu},{percent}", (percent > 0) * held_s


def longest_and_largest() -> Rows:
    yield "timestamp,gpus_in_use", 0
    draw = random.Random(1)
    for hour in range(20 * 8760):
        gpus = draw.randrange(100_001) if hour else 100_000
        yield f"{clock(START_S + 3600 * hour)},{gpus}", gpus * 3600


def reservations() -> Rows:
    """A year of up to 10,000 GPUs. The owned and the reserved count are both searched."""
    yield "timestamp,gpus_in_use", 0
    draw = random.Random(1)
    for hour in range(8760):
        gpus = draw.randrange(3000, 10_001)
        yield f"{clock(START_S + 3600 * hour)},{gpus}", gpus * 3600


def amd_smi() -> Rows:
    """Every row has a character that is not ASCII, which is the worst case for finding the encoding."""
    yield "timestamp,gpu,gfx_activity,hotspot,socket_power,vram_used", 0
    samples = 2_400_000 // 8
    for sample in range(samples):
        for gpu in range(8):
            yield f"{START_S + 60 * sample},{gpu},92 %,70 °C,600 W,9120 MB", 60 * (sample < samples - 1)


def bill() -> Rows:
    yield "ChargePeriodStart,ChargePeriodEnd,ChargeDescription,ConsumedQuantity,BilledCost,BillingCurrency", 0
    draw = random.Random(1)
    for row in range(1_000_000):
        start, hours = START_S + 3600 * (row % 8760), draw.randrange(1, 1001) / 1000
        charge = f"Linux g5.12xlarge Instance Hour,{hours},{hours * 5.672:.6f},USD"
        yield f"{clock(start)},{clock(start + 3600)},{charge}", 4 * hours * 3600


LOGS: dict[str, Callable[[], Rows]] = {
    log.__name__: log
    for log in (
        job_list,
        job_list_day_first,
        sacct,
        most_jobs,
        most_readings,
        most_gpu_readings,
        longest_and_largest,
        reservations,
        amd_smi,
        bill,
    )
}


REQUESTS = {"reservations": {"rent": {"plans": ["on_demand", "committed"]}}}


def read(name: str, path: str) -> None:
    began, began_cpu = time.perf_counter(), time.process_time()
    usage = costcalc.fleet(REQUESTS.get(name, {}), path)["usage"]
    seconds, cpu_seconds = time.perf_counter() - began, time.process_time() - began_cpu
    print(json.dumps([usage["rows_read"], usage["gpu_hours"], seconds, cpu_seconds, peak_memory_mb()]))


def measure(name: str, path: Path) -> None:
    gpu_seconds = 0.0
    with path.open("w", encoding="utf-8") as file:
        for line, own_seconds in LOGS[name]():
            file.write(line + "\n")
            gpu_seconds += own_seconds
    command = [sys.executable, "-m", "benchmarks.usage_logs", "--read", name, str(path)]
    rows, gpu_hours, seconds, cpu_seconds, peak_mb = json.loads(subprocess.check_output(command))
    if abs(gpu_hours * 3600 / gpu_seconds - 1) > 1e-8:
        sys.exit(f"{name}: read {gpu_hours} GPU-hours, but wrote {gpu_seconds / 3600}")
    print(
        f"{name:20} {rows:>9,} rows {path.stat().st_size / 1e6:4.0f} MB file "
        f"{seconds:5.1f} s ({cpu_seconds:.1f} s CPU) {peak_mb:4.0f} MB peak",
        flush=True,
    )


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--read"]:
        read(*arguments[1:])
        return
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments or LOGS:
            measure(name, Path(folder, "log.csv"))


if __name__ == "__main__":
    main(sys.argv[1:])
