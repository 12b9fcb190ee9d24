"""What each column is for, by the names that tools and people's scripts give it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from costcalc.formats.tables import header_key
from costcalc.formats.usage.tools import TOOLS, Tool

Roles = dict[str, list[int]]  # the columns that could fill each role, the best first

# Patterns over the name in lower case without its punctuation. Where two columns could fill a role, the
# earlier pattern wins.
_COUNT = "(n|num|number|numberof|no|count|total|mean|avg|average)?"
_USED = "(inuse|used|busy|active|alloc|allocated|running|demand|occupied)"
_PERCENT = "(pct|percent|percentage|perc)"
_UTIL = f"(util|utili[sz]ation|load)(gpu)?{_PERCENT}?"
_LASTED = "(elapsed|elapsedtime|duration|runtime|walltime|wallclock)"
_UNIT = "(ms|s|sec|secs|seconds|min|mins|minutes|h|hours)?"
_AT = f"(time|at|date|datetime|timestamp|ts)?{_UNIT}"
_PATTERNS = {
    "start": (f"(job|time|date)?(start|started|begin){_AT}", "from", "scheduled(time|at)"),
    "end": (
        f"(job|time|date)?(end|ended|finish|finished|stop|stopped|completed|completion){_AT}",
        f"to|until|(deletion|deleted){_AT}",
    ),
    "submit": (f"(submit|submitted|submission|created|creation|arrival){_AT}",),
    "duration_s": (f"{_LASTED}(raw|s|sec|secs|seconds)",),
    "duration_min": (f"{_LASTED}(min|mins|minutes)",),
    "duration_h": (f"{_LASTED}(h|hr|hrs|hours)|hours",),
    "duration": (_LASTED,),
    "time": (
        "timestamp|datetime|ts|zeitstempel",
        f"(sample|log|iso|unix|epoch)?time(stamp)?(iso|{_UNIT})|epoch|zeit",
    ),
    "offset": (f"(rel|relative)time(process|wall)?{_UNIT}|t{_UNIT}|seconds|secs?",),
    "date": ("date|day|datum",),
    "hour": ("hour|hourofday|hourindex",),
    "tres": ("alloctres|tresalloc", "allocgres", "tres|gres"),
    "requested_tres": ("reqtres|tresreq", "reqgres"),
    "gpus_in_use": (
        f"{_COUNT}(gpus?{_USED}|{_USED}gpus?)(num|count)?",
        "inuse|demand|sumkubepodcontainerresource.*comgpu.*",
    ),
    "gpus": ("(n|num|number|numberof|noof)?gpus?(num|count)|(n|num|numberof|noof)gpus?|gpus",),
    "some_gpus": (
        "(mean|avg|average|total|req|requested)gpus|gpus(requested|req)",
        "gpu(requests?|limits?)|(requests|limits)?(nvidia|amd)comgpu",
    ),
    "used": (f"{_COUNT}{_USED}",),  # beside a count of all GPUs
    "gpu_milli": ("gpumilli|milligpus?",),
    "gpu_percent": ("plangpu|(requests|limits)?nvidiacomgpucores",),
    "gpu_slices": ("(requests|limits)?nvidiacommig[1-7]g[0-9]+gb",),  # a column for each size
    "gpus_each": ("(n|num)?gpus?per(node|host|worker|replica|pod)",),
    "nodes": ("(n|num)?nodes|nodecount|workers",),
    "replicas": ("replicas|instnum|workernum",),
    "gpu_share": ("gpu(share|fraction|portion)",),
    "utilization": (
        f"(avg|mean)?gpu{_UTIL}|utili[sz]ationgpu(pct|percent)?|utilgpu|dcgmfidevgpuutil|gputl",
        f"(gpu)?sm{_UTIL}|gpubusy{_PERCENT}|sm|(usage|average)?gfx(activity|usage|{_UTIL})?|gpuuse",
        f"{_UTIL}|(dcgmfiprof)?grengineactive|gract|nvidiasmiutilizationgpuratio",
        "(dcgmfiprof)?smactive|smact",
    ),
    "gpu_utilization": (f"gpu[0-9]+({_UTIL})?|(gpu)?{_UTIL}[0-9]+",),  # one column for each GPU
    "usage": ("gpuusage(pct|percent)?|usage|value",),  # a count, or a percentage
    "count": ("count|quantity|qty",),
    "uuid": ("(gpu)?uuid", "(gpu)?serial"),
    "index": ("(gpu|device)(index|idx|id|no|number)", "(pci|gpu)?busid", "index|idx|device|entity"),
    "gpu": ("gpu",),  # which one, which kind, or how many
    "gpu_type": ("(gpu|accelerator)(type|model|name|product)|accelerator",),
    "name": ("name",),
    "model": ("modelname|devicename",),  # in a list of jobs it would be the one trained
    "series": ("series|metric|metricname|field",),
    "job": ("jobid", "jobidraw", "job|jobnumber|id"),
    "state": ("(job)?(state|status)|(pod)?phase",),
    "host": ("host|hostname|node|nodename|machine|server|instance",),
    "cluster": ("cluster|clustername|site",),
    "user": ("user|username|uid",),
    "group": ("partition|queue|pool|team|project|account|namespace|vc",),
}
_RANKS = [(role, rank) for role, patterns in _PATTERNS.items() for rank in range(len(patterns))]
_ANY = re.compile(
    "|".join(
        f"(?P<r{at}>{_PATTERNS[role][rank]})(?:utc|gmt|local)?" for at, (role, rank) in enumerate(_RANKS)
    )
)
DURATION_UNITS_S = {"duration_s": 1.0, "duration_min": 60.0, "duration_h": 3600.0, "duration": None}

# A dashboard names each series by a legend or by its labels: `node01 GPU 0`, `system.gpu.0.gpu`, `{gpu="0"}`.
_ONE_GPU = re.compile(r'gpu[-_ .:=#"]{0,3}[0-9]+(?![0-9a-z])|gpu-[0-9a-f]{8}-', re.IGNORECASE)
_UTILIZATION = re.compile(r"util|engine_active|gfx_activity|gpu\.[0-9]+\.gpu$", re.IGNORECASE)
_OTHER_METRIC = re.compile(
    r"(?<![a-z])(v?mem(ory)?|m?temp(erature)?|power|watts?|energy|cl(oc)?k|fan|vram|fb|enc(oder)?|dec(oder)?|cpu"
    r"|tensor|dram)(?![a-z])"
    r"|gpu\.process|gpu\.[0-9]+\.(?!gpu$)|__m(in|ax)$",
    re.IGNORECASE,
)
_LABELS = re.compile(r'(\w+)="?([^",}]*)')


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    return re.sub("[._]", "", header_key(name))


def is_other_metric(series: str) -> bool:
    """Whether a series measures something else than use. Names of runs, hosts and pods are not looked at."""
    metric = labels_of(series).get("__name__") or series.partition("{")[0].rpartition(" - ")[2]
    return bool(_OTHER_METRIC.search(metric.strip()))


def names_utilization(series: str) -> bool:
    return bool(_UTILIZATION.search(series))


def names_a_gpu(series: str) -> bool:
    return bool(_ONE_GPU.search(series)) and not is_other_metric(series)


def labels_of(series: str) -> dict[str, str]:
    return {name.lower(): value for name, value in _LABELS.findall(series[:1000])}


@lru_cache(maxsize=1024)
def role_of(name: str) -> tuple[str, int] | None:
    """A column's role, and how good a name it is for that role (0 is best)."""
    match = _ANY.fullmatch(key_of(name[:80]))
    if not match:
        return ("gpu_series", 0) if names_a_gpu(name[:1000]) else None
    role, rank = _RANKS[int(str(match.lastgroup)[1:])]
    if role in ("usage", "gpu", "gpus_in_use") and re.search("%|pct|percent", name.lower()):
        return "utilization", 4
    return role, rank


def roles_of(names: Sequence[str]) -> Roles:
    ranked = sorted((found, column) for column, name in enumerate(names) if (found := role_of(name)))
    roles: Roles = {}
    for (role, _), column in ranked:
        roles.setdefault(role, []).append(column)
    return roles


def tool_of(names: Sequence[str]) -> tuple[Tool, Roles] | None:
    """The format that has these columns. Azure translates its names, with the English one in brackets."""
    keys = {key_of(name[:200].rstrip(")").rpartition("(")[2]): at for at, name in enumerate(names)}
    for tool in TOOLS:
        if keys.keys().isdisjoint(tool.columns[tool.needs[0]].split()):
            continue
        found = {
            role: [keys[key] for key in own.split() if key in keys] for role, own in tool.columns.items()
        }
        if all(map(found.get, tool.needs)):
            return tool, {role: columns for role, columns in found.items() if columns}
    return None
