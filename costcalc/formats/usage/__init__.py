"""Usage logs: series, job lists, Slurm's sacct, readings of utilization, and cloud bills."""

from costcalc.formats.usage.read import frame_as_log, read_usage

__all__ = ["frame_as_log", "read_usage"]
