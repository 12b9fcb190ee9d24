"""Other files of the samples' kinds: each is read right, or asked about."""

import io

import pytest

from costcalc.errors import Refusal
from costcalc.formats.usage import read_usage

SACCT = "JobID|Start|End|AllocTRES"
HOUR = "2026-03-02T10:00:00|2026-03-02T11:00:00"
JOB = HOUR.replace("|", ",")


def hourly(*rows):
    return [f"2026-03-02 {hour:02}:00,{row}" for hour, rows in enumerate(rows) for row in rows.split(";")]


def codes(usage):
    return [note.code for note in usage.notes]


@pytest.mark.parametrize(
    ("lines", "gpu_hours"),
    [
        ([SACCT, f"1|{HOUR}|gres/gpu:3g.40gb=1,gres/gpu:4g.40gb=1,gres/gpu=2"], 1),
        ([SACCT, f"1|{HOUR}|gres/gpu:nvidia_a30_2g.12gb=1,gres/gpu=1"], 0.5),
        ([SACCT, f"1|{HOUR}|gres/gpu:a100=1,gres/gpu:a100_1g.5gb=7,gres/gpu=8"], 2),
        ([SACCT, f"1|{HOUR}|cpu=2,gres/mps=50"], 1),
        ([SACCT, f"1|{HOUR}|gres/gpu=2,gres/shard=8"], 2),
        (["JobID|Start|End|AllocGRES", f"1|{HOUR}|7696487:3"], 3),
        (
            [
                "JobID|Start|End|ReqTRES|AllocTRES",
                f"1|{HOUR}|gres/gpu=1|gres/gpu=4",
                f"2|{HOUR}|gres/gpu=1|cpu=1",
            ],
            4,
        ),
        (["JobID,ReqTRES,AllocTRES,Start,End", f"1,cpu=1,gres/gpu=1,cpu=8,gres/gpu=4,node=1,{JOB}"], 4),
        ([SACCT, f"1|{HOUR}|gres/gpu=2", f"1234567.bat+|{HOUR}|gres/gpu=2", "9_[1-5%+|None|None|"], 2),
        (["start,end,gpus_requested,gpus_allocated", f"{JOB},1,4"], 4),
        (["start,end,gpu,gpus", f"{JOB},A100,4"], 4),
        (["start,end,GPU,Qty", f"{JOB},RTX 4090,3"], 3),
        (["start,end,gpu_fraction", f"{JOB},0.5"], 0.5),
        (["start,end,inst_num,plan_gpu", f"{JOB},4,50", f"{JOB},1,800"], 2 + 8),
        (["creationTimestamp,finishedAt,nvidia.com/gpu", f"{JOB},2"], 2),
        (
            [
                "num_gpu,gpu_milli,creation_time,deletion_time,scheduled_time",
                "1,500,0,10800,3600",
                "1,1000,5,90,",
            ],
            1,
        ),
        (["arrival_time,duration,num_gpus", "10019860,7200,2"], 4),
        (["job_id,start_s,end_s,gpus", "1,0,3600,2", "2,0,3600,1", "Total,0,7200,3"], 3),
        ([SACCT, f"1|{HOUR}|gres/gpu=2", f"1|{HOUR}|gres/gpu=1"], 3),
        (["time,gpus,used", *hourly("8E+00,1E+00", "8E+00,2E+00")], 3),
        (["start_ms,end_ms,gpus", "0,1800000,2"], 1),
        (["start_s,end_s,gpus", "39600,43200,2"], 2),
        (["start,end,gpus", "46000.25,46000.75,2"], 24),
        (["time_s,gpus_in_use", "0,1", "3600,2"], 3),
        (["time,gpus_total,gpus_used", *hourly("8,1", "8,2")], 3),
        (["time,gpus,free", *hourly("1,7", "2,6")], 3),
        (["time,gpus_used,total_gpus_used", *hourly("1,3", "2,4")], 7),
        (["time,partition,gpus_in_use", *hourly("a,1;b,2;all,3", "a,1;b,0;all,1")], 4),
        (["time,partition,gpus_in_use", *hourly("a,1;all,3", "a,1;all,3")], 8),
        (["time,host,gpus_in_use", *hourly("Total,3", "Total,1")], 4),
        (["Time,GPU_Usage", *hourly("40%", "0%", "0%")], 1),
        (
            [
                "Time,highmem01 GPU 0,GPU 1,GPU 0 temperature,Total",
                *hourly("90,0,60,90", "90,80,60,170", "0,0,30,0"),
            ],
            3,
        ),
        (["time,gpu,DCGM_FI_PROF_SM_ACTIVE", *hourly("0,0.5", "0,0.000002", "0,0")], 1),
        (
            [
                "Time,__name__,UUID,modelName,Value",
                *hourly(*(f"DCGM_FI_DEV_GPU_UTIL,a,T4,{busy};DCGM_FI_DEV_XID,a,T4,79" for busy in (9, 0, 0))),
            ],
            1,
        ),
        (
            [
                "Time," + ",".join(f'"{{UUID=""GPU-1"", gpu=""0"", pod=""{pod}""}}"' for pod in "ab"),
                *hourly("90%,", "90%,", ",90%", ",0%"),
            ],
            3,
        ),
        (
            [
                "Relative Time (Process),run - system/gpu.0.gpu,run - system/gpu.0.gpu__MAX",
                *("0,90,95", "900,90,95", "1800,0,5"),
            ],
            0.5,
        ),
        (
            [
                "_timestamp,system.cpu,system.gpu.0.gpu,system.gpu.process.0.gpu",
                *(f"{1792141200 + 450 * row},5,{'90,90' if row % 2 else ','}" for row in range(10)),
            ],
            1,
        ),
        (
            [
                *(
                    "#Time  gpu  sm  mem",
                    "#HH:MM:SS  Idx  %  %",
                    " 23:30:00  0  50  1",
                    " 23:45:00  0  50  1",
                ),
                *("#Time  gpu  sm  mem", "#HH:MM:SS  Idx  %  %", " 00:00:00  0  50  1", " 00:15:00  0  0  1"),
            ],
            0.75,
        ),
        (
            [
                "'CTRL' + 'C' to stop watching output:",
                "TIMESTAMP  GPU  POWER  GPU_T  GFX_CLK  GFX%  MEM%  VRAM_USAGE",
                "1792141200  0  600 W  70 °C  1878 MHz  92 %  2 %  0.3/ 192.0 GB",
                "1792142100  0  N/A  70 °C  1878 MHz  0 %  2 %  100.3/192.0 GB",
            ],
            0.25,
        ),
        (
            [
                "timestamp,run_id,duration,emissions,gpu_count,gpu_utilization_percent",
                *("2026-03-02T11:00:00,a,3600.0,1,2,50", "2026-03-02T12:00:00,a,7200.0,2,2,50"),
            ],
            4,
        ),
    ],
)
def test_it_is_read_right(read, lines, gpu_hours):
    assert read(*lines).gpu_hours == pytest.approx(gpu_hours)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["time,gpus_allocated,gpus_busy", *hourly("4,1", "4,2")], "Both 'gpus_allocated' and 'gpus_busy'"),
        (["time,gpus,taken", *hourly("8,1", "8,2")], "Both 'gpus' and 'taken'"),
        (["start,end,nodes,gpus,total_gpus", f"{JOB},2,4,8"], "Both 'gpus' and 'total_gpus'"),
        (["start,end,gpu", f"{JOB},4090"], "does not say which columns"),
        (["time,gpu01,gpu02", *hourly("4,1", "8,2")], "percentage or a count"),
        (["time,metric,value", *hourly("used,1;installed,8", "used,2;installed,8")], "count or a percentage"),
        (["start,end,gpus", "39600,43200,2"], "seconds from the start or a spreadsheet's days"),
        (["Relative Time (Process),a - system/gpu.0.gpu,b - system/gpu.0.gpu", "0,5,", "30,,5"], "Wall Time"),
        (["# gpu  pwr  sm", "# Idx  W  %", "  0  50  90"], "-o DT"),
    ],
)
def test_it_is_asked_about(read, lines, message):
    with pytest.raises(Refusal, match=message):
        read(*lines)


def test_times_from_the_start_have_no_date_and_say_their_unit(read):
    usage = read("start,end,gpus", "0,7200,2")
    assert (usage.gpu_hours, usage.start, codes(usage)) == (4, None, ["usage_seconds_assumed"])


@pytest.mark.parametrize("year", [2016, 2025, 2027])
def test_a_mistyped_year_does_not_stretch_a_series(read, year):
    rows = hourly(*"12345")
    usage = read("time,gpus_in_use", *rows[:4], rows[4].replace("2026", str(year)))
    assert (usage.hours, usage.gap_hours) == (4, 0)
    assert f"row 6 ({year})" in usage.notes[0].message


def test_a_job_after_a_long_pause_is_no_mistyped_year(read):
    days = ["01-05", "06-01", "06-02", "06-03", "06-04"]
    assert read("start,duration_h,gpus", *(f"2026-{day},1,1" for day in days)).gpu_hours == 5


def test_a_job_that_fills_a_truncated_export_may_be_left_over_from_a_crash(read):
    usage = read(SACCT, f"1|{HOUR}|gres/gpu=1", "2|2026-03-01T00:00:00|2026-03-31T00:00:00|gres/gpu=4")
    assert (usage.gpu_hours, codes(usage)) == (1 + 4 * 720, ["usage_runaway_jobs"])
    assert "row 3" in usage.notes[0].message


@pytest.mark.parametrize(("other", "warnings"), [("ann", ["usage_one_user"]), ("bob", [])])
def test_a_log_of_one_user_draws_a_warning(read, other, warnings):
    rows = [f"1|{HOUR}|gres/gpu=1|ann", f"1.0|{HOUR}|gres/gpu=1|", f"2|{HOUR}|gres/gpu=1|{other}"]
    assert codes(read(f"{SACCT}|User", *rows)) == warnings


@pytest.mark.parametrize("odd", ["", ",,,", '9,"two\nlines",,', "\0\0", "1,2,3,4,5,6"])
def test_a_fault_names_its_row_whatever_stands_above(read, odd, monkeypatch):
    monkeypatch.setattr("costcalc.formats.usage.scan._CHUNK_ROWS", 10)
    rows = [f"{job},{JOB},1" for job in range(40)]
    with pytest.raises(Refusal, match=f"In row {44 + odd.count(chr(10))}, '-1'"):
        read("Jobs of March", "id,start,end,gpus", *rows[:20], odd, *rows[20:], f"40,{JOB},-1")


def test_long_ids_that_differ_at_their_end_are_different_jobs(read):
    assert read("id,start,end,gpus", *(f"{'pod-' * 20}{job},{JOB},1" for job in range(3))).gpu_hours == 3


def test_the_only_accent_may_be_far_down_a_file():
    rows = "".join(f"{job},{JOB},1,T4\n" for job in range(5000))
    content = f"id,start,end,gpus,gpu_type\n{rows}x,{JOB},1,Zürich\n".encode("cp1252")
    assert read_usage(io.BytesIO(content)).gpu_hours_by_gpu == {"T4": 5000, "Zürich": 1}
