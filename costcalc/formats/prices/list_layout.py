"""Which column of a list of rents holds what: by its heading, or else by its cells."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from costcalc.errors import Refusal
from costcalc.formats.numbers import quoted
from costcalc.formats.prices.cells import plain_text
from costcalc.formats.prices.columns import column_name, kind_of_header
from costcalc.formats.prices.terms import GPU, Terms, terms_of, under_captions, words_of
from costcalc.formats.tables import Row, Table
from pricing.catalog import Catalog
from pricing.gpu_names import match_gpu
from pricing.gpu_spellings import split_count
from pricing.names import UnknownName

_SIZE = r"( (in )?(gi?b|mi?b))?"
_ROLES = {
    role: re.compile(words)
    for role, words in {
        "provider": "cloud|cloud provider|(provider|cloud) name|vendor|company|supplier",
        "gpu": "(gpu|accelerator|card)( (type|model|name))?",
        "gpu_count": "(gpu|accelerator)s? (count|qty|quantity|num)|gpu s|count|"
        "((num|number|no|n|#)( of)? )?gpus",
        "instance": "(instance|machine|vm)( (type|size|name))?|sku|api name|flavou?r|shape|size|name",
        "region": "region (code|name)|data ?cent(er|re)",
        "commitment_months": "term|commitment|(commitment|contract) (term|length)",
        "memory": rf"(total )?(gpu )?(v ?ram|(?<=gpu )(ram|mem|memory)|memory(?= per gpu))"
        rf"{_SIZE}( per gpu| total)?{_SIZE}",
        "any_memory": f"memory{_SIZE}",
        "unit": "((price|pricing|billing|rate) )?(unit|basis)|unit of measure|(priced? )?per",
        "is_spot": "(is )?(spot|preemptible|interruptible)",
        "is_per_gpu": "(is |price )?per gpu",
        "zone": "(availability )?zone",
    }.items()
}
_OTHER_KINDS = {"gpu_price", "system_price", "condition", "discount", "price_per_kwh"}
_COUNT = re.compile(r"[x×]? ?([0-9]{1,2}(?:[.,][0-9]+)?|1/[0-9]) ?(?:[x×]|gpus?)?", re.IGNORECASE)
_PER_TIME = re.compile(r"(/|per) ?(gpu\W*)?(h|s|min)", re.IGNORECASE)
_HOURLY_RENT = re.compile(r"(from )?[$€£] ?[0-9.,]+ ?(/|per) ?(gpu\W*)?h(r|our)?\W*", re.IGNORECASE)
_NO_GPU_RENT = re.compile("cpu|ram|memory|storage|disk|egress|network|support|licen[cs]e|sav|discount")
FORM = re.compile(r"sxm[0-9]?|pci-?e|nvl", re.IGNORECASE)
_SAMPLE_ROWS = 500
FLAGS = {"true": True, "yes": True, "y": True, "1": True, "false": False, "no": False, "n": False, "0": False}


@dataclass(frozen=True, slots=True)
class ListLayout:
    roles: dict[str, int]  # the position of each of our own columns, and of `_ROLES`
    rents: dict[int, Terms]  # by position: one column for each plan and term
    is_template: bool  # then the rows are the user's own work, and none is passed over as unknown


def has_rents(header: Sequence[str]) -> bool:
    return any(terms and (terms.per_hour or terms.plan) for terms in map(_rent, header))


def is_list_column(header: str) -> bool:
    return role_of(header) is not None or _rent(header) is not None


def list_layout(
    table: Table, rows: Sequence[Row], catalog: Catalog, captions: Sequence[str]
) -> ListLayout | None:
    """None for a table of anything but rents."""
    names = [column_name(text) for text in table.header]
    if "hourly_price" not in names and _OTHER_KINDS.intersection(names):
        return None
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    texts = [[text for row in sample if (text := plain_text(row.cells[at]))] for at in range(len(names))]
    is_template = "gpu" in map(words_of, table.header) and any(
        "hourly price" in words_of(text) for text in table.header
    )
    roles = _roles(table.header, texts, catalog, is_template)
    found = {at: terms for at, text in enumerate(table.header) if (terms := _rent(text))}
    found = {at: terms for at, terms in found.items() if at not in roles.values()}
    found = found or {  # under a provider's own word, such as `Secure Cloud`
        at: Terms()
        for at, cells in enumerate(texts)
        if any(map(_HOURLY_RENT.fullmatch, cells))
        and not (_NO_GPU_RENT.search(words := words_of(table.header[at])) or _names_a_plan(words))
    }
    found = {at: under_captions(terms, captions) for at, terms in found.items()}
    # A bare `price` may as well be a purchase, and a card must not cost $2.50, nor an hour $2,000.
    if not any(
        terms.per_hour or terms.plan or any(map(_PER_TIME.search, texts[at])) for at, terms in found.items()
    ):
        says_rent = {"plan", "is_spot"} & set(roles) or {"provider", "instance"} <= set(roles)
        by_time = "unit" in roles and any(map(_is_by_time, texts[roles["unit"]]))
        if not found or not (by_time or (says_rent and kind_of_header(table.header) != "hardware")):
            return None
    if "gpu" not in roles:
        return None
    return ListLayout(roles, _one_for_each_plan(table, found, "plan" in roles), is_template)


def role_of(header: str) -> str | None:
    words = words_of(header)
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), None)


def _rent(header: str) -> Terms | None:
    terms = terms_of(header)
    if terms is None or terms.per_hour == 0 or column_name(header) in ("gpu_price", "upfront_price"):
        return None
    words = words_of(header)
    if terms.months and not (terms.per_hour or re.search("reserv|commit|savings", words)):
        return None  # `1 year` may be the price of all of it
    is_plan = terms.plan in ("on_demand", "spot") or terms.months
    return (
        terms if terms.says_money or is_plan or re.search("per (gpu|h)|hourly|^(1 )?hour$", words) else None
    )


def _is_by_time(text: str) -> bool:
    return bool((terms := terms_of(text)) and terms.per_hour)


def _is_plan(text: str) -> bool:
    return bool((terms := terms_of(text)) and terms.plan)


def _names_a_plan(words: str) -> bool:
    return any(map(_is_plan, words.split())) or bool(re.search("[0-9]", words))


def _is_scope(text: str) -> bool:
    terms = terms_of(text)
    return bool(terms and terms.scope and (terms.per_hour or "per" in words_of(text)))


def _is_gpu(catalog: Catalog, text: str) -> bool:
    with suppress(UnknownName):
        return not text.isdigit() and bool(match_gpu(catalog, split_count(text)[1]))
    return False


def _roles(
    header: Sequence[str], texts: Sequence[list[str]], catalog: Catalog, is_template: bool
) -> dict[str, int]:
    def share(at: int, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in texts[at]) / max(len(texts[at]), 1)

    def is_flags(at: int) -> bool:
        """Beside an `On-demand` column, a 1 under `Spot` is a price."""
        may_be_price = any(map(_is_plan, header[:at])) and share(at, "1".__eq__) > 0
        return share(at, lambda text: text.lower() in FLAGS) == 1 and not may_be_price

    ours = ("provider", "gpu", "gpu_count", "instance", "region", "plan", "commitment_months")
    named = [(name, at) for at, text in enumerate(header) if (name := column_name(text)) in ours]
    others = [(role, at) for at, text in enumerate(header) if (role := role_of(text))]
    others.sort(key=lambda each: words_of(header[each[1]]) in ("name", "size", "vendor", "count"))
    roles: dict[str, int] = {}
    for role, at in (*named, *others):
        if role in ("gpu", "gpu_count") and texts[at]:  # `GPU` may hold 8, and `GPUs` 8x H100
            is_name = share(at, lambda text: _is_gpu(catalog, text)) > 0.5
            role = "gpu" if is_name else "gpu_count" if share(at, _COUNT.fullmatch) > 0.5 else role
        if (
            (role in ("is_spot", "is_per_gpu") and not is_flags(at))
            or (role == "provider" and share(at, lambda text: text.lower() in ("nvidia", "amd")) > 0.5)
            or (
                role == "any_memory" and any("cpu" in text.lower() for text in header)
            )  # then it is the host's
        ):
            continue
        if role == "plan" and not is_template and texts[at] and not share(at, _is_plan):
            role = "instance"  # `Starter`, or `8x H100`
        if role and at not in roles.values():
            roles.setdefault(role, at)
    by_cells: dict[str, Callable[[str], object]] = {"gpu": lambda text: _is_gpu(catalog, text)}
    by_cells.update(plan=_is_plan, unit=_is_scope, form=FORM.fullmatch)
    for role, test in by_cells.items():
        free = [at for at in range(len(header)) if at not in roles.values() or at == roles.get("instance")]
        if (
            role not in roles
            and free
            and share(best := max(free, key=lambda at: share(at, test)), test) > 0.3
        ):
            roles = {name: at for name, at in roles.items() if at != best} | {role: best}
    return roles


def _one_for_each_plan(table: Table, found: dict[int, Terms], has_plans: bool) -> dict[int, Terms]:
    """Our own heading first, then the price of the whole instance, then one by the hour."""

    def rank(at: int) -> tuple[bool, bool, bool]:
        is_ours = column_name(table.header[at]) == "hourly_price"
        return not is_ours, found[at].scope == GPU, found[at].per_hour != 1

    chosen: dict[tuple[str, int], int] = {}
    for at in sorted(found, key=rank):
        terms = found[at]
        if terms.plan == "committed" and not terms.months and len(found) > 1:
            continue  # with no term, it cannot be costed
        if not terms.plan and terms.scope == GPU and any(found[other].plan for other in chosen.values()):
            continue  # `Per GPU` only restates a column beside it
        first = chosen.setdefault((terms.plan or ("" if has_plans else "on_demand"), terms.months), at)
        if first != at and rank(first) == rank(at):
            both = f"{quoted(table.header[first])} and {quoted(table.header[at])}"
            message = f"Row {table.header_line}, the header: two columns give hourly_price, {both}. Keep one."
            raise Refusal.of("file", message)
    return {at: found[at] for at in chosen.values()}
