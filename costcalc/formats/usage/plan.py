"""The kind of a log and the columns to read it from. Where names leave doubt, the first rows settle it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from costcalc.errors import Refusal
from costcalc.formats.numbers import quoted
from costcalc.formats.usage.names import (
    DURATION_UNITS_S,
    Roles,
    key_of,
    names_a_gpu,
    names_utilization,
    role_of,
    roles_of,
    tool_of,
)
from costcalc.formats.usage.values import bare_numbers, is_missing

SHARE_UNITS = {"gpu_milli": 1000, "gpu_percent": 100, "gpu_share": 1}
_CARD_NUMBER = re.compile(r"[1-9][0-9][0-9]0")  # 4090
_WHICH_GPU = re.compile(r"(gpu|cuda|card|nvidia)?\W?[\d.,e+]+\W*(gpus?|x)?|(gpu|mig)-.*|.*%", re.IGNORECASE)


class Plan(NamedTuple):
    """`value`, `source` and `when` may have several columns."""

    kind: str
    columns: dict[str, list[int]]
    roles: Roles  # all that were recognised
    tool: str = ""


def plan_for(names: Sequence[str], rows: Sequence[Sequence[str]] = ()) -> Plan | None:
    """How to read a log with these columns, or None if they do not say. Only `rows` can make it refuse."""
    if found := tool_of(names):
        tool, roles = found
        if tool.kind == "bill":
            return Plan(tool.kind, roles, roles, tool.name)
        plan = _Planner(names, roles, rows).jobs()
        return plan and plan._replace(tool=tool.name)
    planner = _Planner(names, roles_of(names), rows)
    planner.settle_vague_names()
    return planner.jobs() or planner.series() or planner.readings()


class _Planner:
    def __init__(self, names: Sequence[str], roles: Roles, rows: Sequence[Sequence[str]]) -> None:
        self.names, self.roles, self.rows = names, roles, rows

    def first(self, *choices: str) -> list[int]:
        return next((self.roles[role][:1] for role in choices if role in self.roles), [])

    def every(self, *choices: str) -> list[int]:
        return [column for role in choices for column in self.roles.get(role, [])]

    def cells(self, columns: list[int]) -> list[str]:
        return [row[at] for at in columns for row in self.rows if at < len(row) and not is_missing(row[at])]

    def numbers(self, columns: list[int]) -> list[float]:
        return bare_numbers(self.cells(columns))

    def plan(self, kind: str, **columns: list[int]) -> Plan:
        return Plan(kind, {use: found for use, found in columns.items() if found}, self.roles)

    @property
    def when(self) -> list[int]:
        return self.first("date") + self.first("time", "hour")

    @property
    def where(self) -> list[int]:
        return self.first("host") + self.first("cluster")

    @property
    def measured(self) -> bool:
        return bool(self.first("utilization", "gpu_utilization"))

    def settle_vague_names(self) -> None:
        def rename(role: str, meant: str) -> None:
            if role in self.roles:
                self.roles.setdefault(meant, []).extend(self.roles.pop(role))

        installed, used = self.numbers(self.first("gpus", "some_gpus")), self.numbers(self.first("used"))
        if installed and max(used, default=0) <= max(installed) and not self.first("end", *DURATION_UNITS_S):
            rename("used", "gpus_in_use")
        cards = self.cells(self.first("gpu"))
        named = [cell for cell in cards if _CARD_NUMBER.fullmatch(cell) or not _WHICH_GPU.fullmatch(cell)]
        if len(named) > len(cards) / 2 or ("count" in self.roles and self.first("end", *DURATION_UNITS_S)):
            rename("gpu", "gpu_type")
        if "gpu_type" in self.roles:
            rename("count", "some_gpus")
        series = self.cells(self.every("series", "name"))
        if "usage" in self.roles and any(map(names_utilization, series)):  # one of several metrics, perhaps
            rename("usage", "utilization")
            rename("series", "metric")
            rename("name", "metric")
        elif any(cell.endswith("%") for cell in self.cells(self.first("usage"))):
            rename("usage", "utilization")
            rename("name", "series")

    def count(self, *choices: str) -> list[int]:
        """The column that counts GPUs, and those named just like it, as when each team has its `gpus`."""
        best = self.first(*choices)
        if not best:
            return []
        name = self.names[best[0]]
        rivals = [at for at in self.every(*choices) if role_of(self.names[at]) == role_of(name)]
        if len(totals := [at for at in rivals if "total" in key_of(self.names[at])]) == 1:
            return totals
        self._refuse_rivals(best[0], [at for at in rivals if self.names[at] != name])
        return [at for at in rivals if self.names[at] == name]

    def _refuse_rivals(self, column: int, rivals: list[int]) -> None:
        for at in rivals:
            if self.cells([at]) not in ([], self.cells([column])):
                raise _which(
                    f"Both {quoted(self.names[column])} and {quoted(self.names[at])} could be the count."
                )

    def jobs(self) -> Plan | None:
        end, duration = self.first("end"), self.first(*DURATION_UNITS_S)
        start = self.first("start", "submit") or ([] if "gpus_in_use" in self.roles else self.when)
        if not (start and (end or duration)) and not (end and duration):
            return None
        if self.measured and start == self.when:
            return None
        tres = self.every("tres") or self.every("requested_tres")
        given = [at for at in self.every("gpus_in_use") if "alloc" in key_of(self.names[at])]
        share = [] if tres else self.first(*SHARE_UNITS)
        count = tres or given[:1] or self.count("gpus", "gpus_in_use", "some_gpus", "gpu")[:1]
        replicas = [] if "gpus" in self.roles else self.first("replicas")
        if not count and self.first("gpus_each") and self.first("nodes", "replicas"):
            count, replicas = self.first("gpus_each"), self.first("nodes", "replicas")
        slices = list(
            {key_of(self.names[at]).partition("mig")[2]: at for at in self.every("gpu_slices")}.values()
        )
        if not (count or share or slices):
            return None
        if not (tres or given) and "gpus" in self.roles:  # for each node, and in all?
            totals = [at for at in self.every("some_gpus") if "total" in key_of(self.names[at])]
            self._refuse_rivals(count[0], totals + self.every("gpus_in_use"))
        return self.plan(
            "sacct" if tres else "jobs",
            when=start or end,
            end=end,
            duration=duration,
            value=count,
            share=share,
            slices=slices,
            replicas=replicas,
            job=self.first("job") and self.first("job") + self.where,
            state=self.first("state"),
            gpu_type=self.first("gpu_type"),
            user=self.first("user") if tres else [],
        )

    def series(self) -> Plan | None:
        in_use = "gpus_in_use" in self.roles
        when = self.when or (self.first("start") if in_use else []) or self.first("offset")
        if not when or (self.measured and not in_use):
            return None
        value = self.count("gpus_in_use", "gpus", "some_gpus") or self._vague_count()
        counts = self.numbers(value)
        if not in_use and len(set(counts)) == 1:  # perhaps those installed, beside those in use or free
            others = [at for at, name in enumerate(self.names) if name not in ("", "-") and not role_of(name)]
            within = [
                at for at in others if len(set(own := self.numbers([at]))) > 1 and max(own) <= counts[0]
            ]
            self._refuse_rivals(value[0], within)
        source = self.where + self.first("uuid", "index") + self.every("group", "user", "gpu_type", "series")
        kinds = self.first("gpu_type")
        return self.plan("series", when=when, value=value, source=source, gpu_type=kinds) if value else None

    def _vague_count(self) -> list[int]:
        """`gpu` or `value` counts GPUs only if no other column could: beside a reading, it says which GPU."""
        vague = self.every("usage", "count", "gpu")
        unclear = (
            "used",
            "gpu_series",
            "model",
            "replicas",
            "nodes",
            "gpus_each",
            "gpu_slices",
            *SHARE_UNITS,
        )
        known = sum(len(columns) for role, columns in self.roles.items() if role not in unclear)
        known += sum(name.strip() in ("", "-") for name in self.names)
        if len(vague) != 1 or known != len(self.names):
            return []
        if (series := set(self.cells(self.first("series", "name")))) and (
            len(series) > 1 or "gpu" in self.roles or any(map(names_a_gpu, series))
        ):
            raise _which(f"The column {quoted(self.names[vague[0]])} could be a count or a percentage.")
        return vague

    def readings(self) -> Plan | None:
        when = self.when or self.first("offset", *DURATION_UNITS_S)
        if not when or self.first("gpus", "some_gpus"):  # a count beside a utilization: installed, or in use?
            return None
        if "gpu_utilization" in self.roles or ("gpu_series" in self.roles and not self.measured):
            value = self.every("gpu_utilization", "gpu_series")
            value = [at for at in value if names_utilization(self.names[at])] or value
            return self.plan("nvidia_smi", when=when, value=value, source=self.where)
        if not self.measured:
            return None
        name = self.names[self.roles["utilization"][0]]
        return self.plan(
            "nvidia_smi",
            when=when,
            value=[at for at, other in enumerate(self.names) if other == name],
            source=self.where + self.first("uuid", "index", "gpu", "job", "series", "metric"),
            series=self.first("series"),
            metric=self.first("metric"),
            gpu_type=self.first("gpu_type", "model", "name"),
        )


def _which(doubt: str) -> Refusal:
    return Refusal.of(
        "usage_columns",
        f"{doubt} List the columns in order in usage_columns, with gpus_in_use for a count (gpus in a job "
        "list), utilization.gpu for a percentage, and - for each one to ignore.",
    )
