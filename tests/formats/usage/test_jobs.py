"""Job lists and Slurm's sacct."""

import datetime
import random

import pytest

from costcalc.errors import Refusal, TooLarge

SACCT = "JobID|Start|End|AllocTRES"
HOUR = "2026-03-02T10:00:00|2026-03-02T11:00:00"


def skipped(usage):
    return {each.reason: each.rows for each in usage.skipped}


def codes(usage):
    return [note.code for note in usage.notes]


@pytest.mark.parametrize(
    ("tres", "gpus"),
    [
        ("gres/gpu:a100=2,gres/gpu=2", 2),
        ("gres/gpu=2,gres/gpu:a100=2", 2),
        ("cpu=8,gres/gpu:a100=2,mem=64G", 2),
        ("gres/gpu:a100=2,gres/gpu:v100=1", 3),
        ("gres/gpu:a100_80=4,gres/gpu=4,node=1", 4),
        ("gres/gpumem=40G,gres/gpu=1,gres/gpuutil=85", 1),
        ("gres/gpu:rtx2080ti=8", 8),
        ("gres/gpu:2080=3,gres/gpu=3", 3),
        ("gpu:2", 2),
        ("gpu:v100:4", 4),
    ],
)
def test_a_jobs_gpus_are_counted_once(read, tres, gpus):
    assert read(SACCT, f"17|{HOUR}|{tres}").gpu_hours == gpus


def test_gpu_memory_and_utilization_are_not_gpus(read):
    usage = read(SACCT, f"1|{HOUR}|gres/gpumem=40G,gres/gpuutil=85", f"2|{HOUR}|gres/gpu=1")
    assert (usage.gpu_hours, skipped(usage)) == (1, {"no_gpus": 1})


@pytest.mark.parametrize("job", ["17", "17_3", "17+0"])
def test_steps_repeat_their_jobs_gpus(read, job):
    usage = read(SACCT, *(f"{job}{step}|{HOUR}|gres/gpu=2" for step in ("", ".batch", ".extern", ".0")))
    assert (usage.gpu_hours, usage.peak_gpus, skipped(usage)) == (2, 2, {"job_step": 3})


def test_a_job_with_no_start_never_ran_and_one_with_no_end_runs_to_the_end_of_the_log(read):
    usage = read(
        SACCT,
        "1|None|2026-03-02T10:30:00|gres/gpu=64",
        "2|Unknown|Unknown|gres/gpu=64",
        "3|2026-03-02T10:00:00|Unknown|gres/gpu=2",
        "4|2026-03-02T14:00:00|2026-03-02T15:00:00|gres/gpu=1",
    )
    assert usage.demand.tolist() == [2, 2, 2, 2, 3]
    assert skipped(usage) == {"never_started": 2}
    assert codes(usage) == ["usage_jobs_running"]


@pytest.mark.parametrize(
    ("column", "lasted", "hours"),
    [
        ("Elapsed", "1-02:00:00", 26),
        ("Elapsed", "02:30:00", 2.5),
        ("Elapsed", "30:00", 0.5),
        ("ElapsedRaw", "5400", 1.5),
    ],
)
def test_elapsed_time(read, column, lasted, hours):
    assert (
        read(f"JobID|Start|{column}|AllocTRES", f"1|2026-03-02T10:00:00|{lasted}|gres/gpu=1").gpu_hours
        == hours
    )


def test_elapsed_time_is_right_across_a_change_of_the_clocks(read):
    row = "1|2026-03-29T01:00:00|2026-03-29T04:00:00|7200|gres/gpu=1"
    assert read("JobID|Start|End|ElapsedRaw|AllocTRES", row).gpu_hours == 2


@pytest.mark.parametrize(
    "lines",
    [
        [f"{SACCT}|", f"1|{HOUR}|cpu=4,gres/gpu=2|", f"2|{HOUR}|cpu=4,gres/gpu=1|"],
        [f"1|{HOUR}|cpu=4,gres/gpu=2", f"2|{HOUR}|cpu=4,gres/gpu=1"],
        [f"{SACCT}|JobName", f"1|{HOUR}|gres/gpu=2|a|b", f"2|{HOUR}|gres/gpu=1|c"],
        [f"{SACCT}|JobName", f'1|{HOUR}|gres/gpu=2|"big run', f"2|{HOUR}|gres/gpu=1|c"],
        [f"{SACCT}|JobName", f'1|{HOUR}|gres/gpu=2|"big', f'2|{HOUR}|gres/gpu=1|run"'],
        [f'"{line}"'.replace("|", '"|"') for line in (SACCT, f"1|{HOUR}|cpu=4,gres/gpu=3")],
        [
            "JobID                      Start                 End            AllocTRES ",
            "------------ ------------------- ------------------- -------------------- ",
            "1            2026-03-02T10:00:00 2026-03-02T11:00:00     cpu=4,gres/gpu=2 ",
            "1.batch      2026-03-02T10:00:00 2026-03-02T11:00:00     cpu=4,gres/gpu=2 ",
            "2            2026-03-02T10:00:00 2026-03-02T11:00:00     cpu=4,gres/gpu=1 ",
        ],
    ],
    ids=[
        "parsable",
        "noheader",
        "bar in a name",
        "quote in a name",
        "quotes in two names",
        "all quoted",
        "fixed width",
    ],
)
def test_the_forms_that_sacct_prints(read, lines):
    usage = read(*lines)
    assert (usage.kind, usage.gpu_hours) == ("sacct", 3)


def test_a_cut_off_list_of_resources_is_refused(read):
    with pytest.raises(Refusal, match=r"row 2.*--parsable2"):
        read(SACCT, f"1|{HOUR}|billing=8+")


def test_overlapping_exports_count_a_job_once_and_a_requeued_job_each_time(read):
    usage = read(
        SACCT,
        "1|2026-03-02T10:00:00|Unknown|gres/gpu=2",
        SACCT,
        f"1|{HOUR}|gres/gpu=2",
        "1|2026-03-02T12:00:00|2026-03-02T13:00:00|gres/gpu=2",
    )
    assert usage.demand.tolist() == [2, 0, 2]
    assert skipped(usage) == {"duplicate": 1, "repeated_header": 1}


def test_a_job_exported_twice_while_running_counts_once(read):
    header = "JobID|Start|End|ElapsedRaw|AllocTRES"
    rows = [f"1|2026-03-02T10:00:00|Unknown|{seconds}|gres/gpu=2" for seconds in (3600, 7200)]
    assert read(header, *rows).gpu_hours == 4


@pytest.mark.parametrize(
    "header",
    [
        "start,end,gpus",
        "Start Time,End Time,Number of GPUs",
        "started_at,finished_at,num_gpus",
        "begin,stop,gpu_count",
        "start,end,n_gpu",
        "start_utc,end_utc,gpus_requested",
    ],
)
def test_job_lists_under_the_names_that_people_give(read, header):
    usage = read(header, "2026-03-02 10:30,2026-03-02 12:00,4", "2026-03-02 11:00,2026-03-02 11:15,8")
    assert (usage.kind, usage.demand.tolist(), usage.peak_gpus) == ("jobs", [2, 6], 12)


def test_identical_jobs_without_ids_are_separate_jobs(read):
    assert read("start,end,gpus", *["2026-03-02 10:00,2026-03-02 11:00,1"] * 3).gpu_hours == 3


def test_a_job_that_starts_as_another_ends_does_not_raise_the_peak(read):
    usage = read(
        "start,end,gpus", "2026-03-02 10:00,2026-03-02 10:30,4", "2026-03-02 10:30,2026-03-02 11:00,4"
    )
    assert usage.peak_gpus == 4


def test_a_list_in_which_no_job_has_an_end_is_refused(read):
    with pytest.raises(Refusal, match="No job has an end"):
        read("start,end,gpus", "2026-03-02 10:00,,4", "2026-03-09 10:00,,4")


def test_a_job_with_no_count_is_not_reported_as_one_without_gpus(read):
    hour = HOUR.replace("|", ",")
    usage = read("start,end,gpus", f"{hour},4", f"{hour},", f"{hour},0")
    assert (usage.gpu_hours, skipped(usage)) == (4, {"no_reading": 1, "no_gpus": 1})


def test_a_duration_with_no_unit_is_refused(read):
    with pytest.raises(Refusal, match="duration_s"):
        read("start,duration,gpus", "2026-03-02 10:00,90,4")


def test_a_job_that_ends_before_it_starts_is_reported(read):
    usage = read(
        "start,end,gpus", "2026-03-02 10:00,2026-03-02 09:00,4", "2026-03-02 10:00,2026-03-02 11:00,1"
    )
    assert (usage.gpu_hours, codes(usage)) == (1, ["usage_rows_unreadable"])


def test_a_stray_date_is_refused_by_its_row(read):
    with pytest.raises(TooLarge, match="row 3 to row 2 is over 20 years"):
        read("start,end,gpus", "2026-03-02 10:00,2026-03-02 11:00,1", "1999-03-02 10:00,1999-03-02 11:00,1")


def test_more_than_the_most_gpus_at_once_are_refused(read):
    with pytest.raises(Refusal, match="100,000 GPUs"):
        read(SACCT, f"1|{HOUR}|gres/gpu=60000", f"2|{HOUR}|gres/gpu=60000")


@pytest.mark.parametrize("seed", range(5))
def test_hourly_means_match_a_count_minute_by_minute(read, seed, monkeypatch):
    monkeypatch.setattr("costcalc.formats.usage.scan._CHUNK_ROWS", 7)
    draw, day = random.Random(seed), datetime.datetime(2026, 3, 2)
    jobs = [(0, 48 * 60, 1)]
    jobs += [(*sorted(draw.sample(range(48 * 60), 2)), draw.choice((1, 2, 8))) for _ in range(60)]
    minutes = [sum(gpus for start, end, gpus in jobs if start <= minute < end) for minute in range(48 * 60)]
    at = [day + datetime.timedelta(minutes=minute) for minute in range(48 * 60 + 1)]
    usage = read("start,end,gpus", *(f"{at[start]},{at[end]},{gpus}" for start, end, gpus in jobs))
    assert usage.demand == pytest.approx([sum(minutes[hour * 60 :][:60]) / 60 for hour in range(48)])
    assert usage.peak_gpus == max(minutes)


@pytest.mark.parametrize(
    ("columns", "cells", "gpus"),
    [
        ("nvidia.com/gpu", "500m", 0.5),
        ("nvidia.com/gpu,nvidia.com/gpucores", "2,25", 0.5),
        ("nvidia.com/gpu,nvidia.com/mig-1g.10gb,nvidia.com/mig-3g.40gb", ",1,2", 1),
        ("nvidia_com_mig_2g_20gb", "7", 2),
        ("nodes,gpus_per_node", "2,4", 8),
        ("nodes,gpus_per_node,gpus", "2,4,8", 8),
    ],
)
def test_a_pods_or_a_jobs_gpus_in_parts(read, columns, cells, gpus):
    usage = read(f"start,end,{columns}", f"2026-11-01 00:00,2026-11-01 01:00,{cells}")
    assert usage.gpu_hours == pytest.approx(gpus)
