"""Files in the shape of real tools' output, with made-up figures."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest

from costcalc.errors import Refusal, TooLarge, Unreadable
from costcalc.formats.usage import read_usage

SAMPLES = Path(__file__).with_name("samples")
BUSY = (10 * 0.25, 2, None)  # ten busy readings, a quarter of an hour apart

# The GPU-hours, the peak, and a warning that must come with them.
RIGHT = {
    "sacct-overlapping-exports.txt": (2 * 24 + 4 * 60 + 10, 4, None),
    "sacct-shard-gres.txt": (5 + 10 + 20, 1, "usage_gpu_shards"),
    "sacct-mig-slices.txt": (10 + 2 * 8, 3, "usage_gpu_slices"),
    "sacct-requested-only.txt": (2 * 6, 2, "usage_requested_only"),
    "sacct-gpus-only-in-allocgres.txt": (2 * 9 + 4 * 6, 6, None),
    "sacct-comma-delimiter.csv": (2 * 8 + 6, 3, None),
    "sacct-xdmod-no-header.log": (2 * 10 + 4 * 6, 6, "usage_columns_assumed"),
    "series-installed-beside-used.csv": (2 + 3 + 5 + 5 + 1, 5, None),
    "series-total-rows.csv": (5 + 7 + 1, 7, None),
    "jobs-gpu-model-beside-count.csv": (2 * 10 + 4 + 4 * 3, 4, None),
    "jobs-one-mistyped-year.csv": (13 * 4 * 10, 4, "usage_stray_dates"),
    "jobs-share-of-a-gpu.csv": (12 + 2 * 10, 3, None),
    "relative-seconds.csv": (2 * 2 + 4 + 4 * 4 + 4, 4, None),
    "relative-seconds-as-dates.csv": (2 + 4, 6, None),
    "codecarbon-emissions.csv": (2 * (10 + 1 + 2), 2, "usage_machine_gpus"),
    "nvidia-smi-dmon.log": BUSY,
    "amd-smi-csv.csv": BUSY,
    "amd-smi-monitor.txt": BUSY,
    "wandb-system-metrics.csv": BUSY,
    "grafana-column-per-gpu.csv": BUSY,
    "grafana-series-as-rows.csv": BUSY,
    "dcgm-engine-active.csv": BUSY,
    "dcgm-blank-value.csv": (2.5, 2, "usage_sources_missing"),
    "bill-focus-commitment.csv": (8 * (1 + 0.5 + 2 + 1), 16, None),
    "bill-aws-cur-legacy.csv": (4 * (1 + 0.5 + 2) + 1, 5, None),
    "bill-aws-cur-2.csv": (4 * 24 + 6 + 48, 4, "usage_coarse"),
    "bill-azure-cost-export.csv": (4 * 24 + 24 + 8 + 24, 5, "usage_coarse"),
    "bill-gcp-export.csv": (4 + 1.5 + 4 + 2, 6, "usage_host_not_billed"),
}


def read(content):
    return read_usage(io.BytesIO(content))


def zipped(content, names=("report/", "report/bill.csv", "__MACOSX/._bill.csv")):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, b"" if name.endswith("/") else content)
    return file.getvalue()


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize(
    "saved",
    [
        bytes,
        gzip.compress,
        zipped,
        lambda content: content.replace(b"\n", b"\r"),
        lambda content: content.decode().encode("utf-16"),
    ],
    ids=["as is", "gzip", "zip", "row by row", "utf-16"],
)
def test_a_sample_is_read_right(name, saved):
    usage, (gpu_hours, peak_gpus, warning) = read(saved((SAMPLES / name).read_bytes())), RIGHT[name]
    assert (usage.gpu_hours, usage.peak_gpus) == pytest.approx((gpu_hours, peak_gpus))
    assert [note.code for note in usage.notes] == [warning] * bool(warning)


@pytest.mark.parametrize(
    ("name", "provider", "gpu", "spend"),
    [
        ("bill-focus-commitment.csv", "aws", "H100 SXM", 55.04 + 27.52 + 2 * 40 + 55.04),
        ("bill-aws-cur-legacy.csv", "aws", "A10G", 5.672 + 2.836 + 2 * 4.2 + 0.42),
        ("bill-aws-cur-2.csv", "aws", "L40S", 252 + 11.16 + 57.6),
        ("bill-azure-cost-export.csv", "azure", "A100 PCIe 80 GB", 348 + 87 + 29 + 87),
        ("bill-gcp-export.csv", "gcp", "T4", 1.4 + 0.525 + 1.4 - 0.42 + 0.28),
    ],
)
def test_a_bill_gives_what_was_paid(name, provider, gpu, spend):
    usage = read((SAMPLES / name).read_bytes())
    assert (usage.kind, usage.hours) == ("bill", 720)
    assert usage.bill[:4] == (
        provider,
        "USD",
        pytest.approx(spend),
        {gpu: pytest.approx(spend / RIGHT[name][0])},
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sacct-job-id-cut-off.txt", "row 3.*JobID.*--parsable2"),
        ("sacct-times-without-year.txt", "row 2.*SLURM_TIME_FORMAT"),
        ("series-percent-as-count.csv", "GPU_Usage.*percentage or a count"),
    ],
)
def test_a_sample_that_cannot_be_known_is_asked_about(name, message):
    with pytest.raises(Refusal, match=message):
        read((SAMPLES / name).read_bytes())


def test_a_zip_of_several_files_is_to_be_unzipped():
    with pytest.raises(Unreadable, match="Unzip it"):
        read(zipped(b"hour,gpus\n1,1\n", ("a.csv", "b.csv")))


@pytest.mark.parametrize("packed", [gzip.compress, zipped])
def test_a_packed_log_is_limited_by_its_unpacked_size(monkeypatch, packed):
    monkeypatch.setattr("costcalc.limits.UPLOAD_BYTES", 10_000)
    with pytest.raises(TooLarge, match=r"Unpacked|unpacks"):
        read(packed(b"hour,gpus\n" + b"1,1\n" * 5000))


def test_a_cut_off_gzip_file_is_refused():
    with pytest.raises(Unreadable, match="cut off"):
        read(gzip.compress(b"hour,gpus\n1,1\n")[:-10])
