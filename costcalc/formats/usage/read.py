"""From a file or a frame to a `Usage`."""

import gzip
import io
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import pandas as pd

from costcalc import limits
from costcalc.errors import Refusal, TooLarge, Unreadable
from costcalc.formats.usage.bills.read import read_bill
from costcalc.formats.usage.hourly import hourly_usage
from costcalc.formats.usage.jobs import read_jobs
from costcalc.formats.usage.layout import find_layout
from costcalc.formats.usage.names import role_of
from costcalc.formats.usage.readings import read_readings
from costcalc.formats.usage.scan import Scan
from costcalc.formats.usage.unquoted import without_quotes
from costcalc.inputs.usage import Usage
from pricing.catalog import Catalog
from pricing.snapshots import load_catalog

_READING_SHARE = 0.95  # of the time; the rest is arithmetic


def read_usage(
    file: BinaryIO,
    *,
    columns: Sequence[str] | None = None,
    busy_threshold: float = 0.0,
    date_order: str | None = None,
    decimal: str | None = None,
    progress: Callable[[float], None] | None = None,
    catalog: Catalog | None = None,
) -> Usage:
    """Read a seekable CSV or xlsx log, zipped, gzipped or plain, whose kind is told from its columns.

    `columns` names the file's columns in order, in place of its header. A GPU is in use while its
    utilization is above the share `busy_threshold`. `progress` is given shares that rise to 1.
    `catalog` knows the instances in a bill.
    """
    if not 0 <= busy_threshold < 1:
        raise Refusal.of("busy_threshold", "It must be at least 0 and below 1. For 10%, write 0.1.")
    with _unpacked(file) as plain:
        size = plain.seek(0, io.SEEK_END)
        layout = find_layout(plain, columns)
        if unquoted := without_quotes(plain, layout):
            layout = find_layout(unquoted, columns)
        done = 0.0

        def report() -> None:
            nonlocal done
            done = max(done, _READING_SHARE * min(1, plain.tell() / size))
            if progress:
                progress(done)

        scan = Scan(layout, date_order, decimal, report)
        if scan.kind == "bill":
            demand = read_bill(scan, catalog or load_catalog(None))
        else:
            demand = (
                read_jobs(scan) if scan.kind in ("jobs", "sacct") else read_readings(scan, busy_threshold)
            )
    usage = hourly_usage(demand, scan)
    if progress:
        progress(1.0)
    return usage


@contextmanager
def _unpacked(file: BinaryIO) -> Iterator[BinaryIO]:
    file.seek(0)
    if (head := file.read(4)) == b"PK\x03\x04":
        from costcalc.formats.tables.xlsx import only_file_in  # imports openpyxl

        yield file if (content := only_file_in(file, "usage")) is None else io.BytesIO(content)
        return
    if not head.startswith(b"\x1f\x8b"):
        yield file
        return
    file.seek(0)
    with tempfile.TemporaryFile() as plain:
        try:
            plain.write(gzip.GzipFile(fileobj=file, mode="rb").read(limits.UPLOAD_BYTES + 1))
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Unreadable.of(
                "usage", "The gzip file is damaged or cut off. Pack or fetch it again."
            ) from None
        if plain.tell() > limits.UPLOAD_BYTES:
            raise TooLarge.of(
                "usage",
                f"Unpacked, the file is over {limits.UPLOAD_BYTES // 10**6} MB. Export a shorter time, or "
                "leave out some columns or services.",
            )
        yield plain


def frame_as_log(table: Any) -> BinaryIO:
    """A DataFrame or Series as CSV. A Series counts GPUs: hour by hour, unless its index gives the times."""
    if isinstance(table, pd.DataFrame) and table.shape[1] == 1 and role_of(str(table.columns[0])):
        table = table.iloc[:, 0]
    index = table.index
    if isinstance(index, pd.TimedeltaIndex):
        table = table.set_axis(index.total_seconds().rename("time_s"))
    elif not role_of(str(index.name)) and index.nlevels == 1:
        if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex):
            table = table.rename_axis("timestamp")
        elif isinstance(table, pd.Series):
            numbered = pd.api.types.is_numeric_dtype(index)
            table = (
                table.reset_index(drop=True).rename_axis("hour") if numbered else table.rename_axis("time")
            )
    if isinstance(table, pd.Series) and (role_of(str(table.name)) or ("",))[0] not in (
        "utilization",
        "usage",
    ):
        table = table.rename("gpus_in_use")
    file = io.BytesIO()
    table.to_csv(file, index=any(table.index.names))
    return file
