"""A list of rents as a provider prints it, rewritten as rows of our own template: one for each plan."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from costcalc.formats.numbers import NumberError, exact_text, parse_number, quoted
from costcalc.formats.prices.cells import plain_text
from costcalc.formats.prices.columns import column_name
from costcalc.formats.prices.gpu_cells import GpuCells, Unclear, whole_count
from costcalc.formats.prices.list_layout import FLAGS, ListLayout
from costcalc.formats.prices.terms import GPU, UNCLEAR, Terms, plan_of_caption, terms_of, words_of
from costcalc.formats.tables import Cell, Formula, Row, Table, cell_text
from pricing.catalog import Catalog
from pricing.names import UnknownName, one_of
from pricing.rows import Offer

_AMOUNT = re.compile(
    r"(?:from )?(?P<amount>.*?)[ *†]*(?P<per>(?:/| per | an | hourly)[^*†]*)?[ *†]*", re.IGNORECASE
)
_ON_REQUEST = re.compile(
    r"contact|request|quote|sales|call|talk|[ei]nquir|soon|tb[ad]|sold out", re.IGNORECASE
)
_ALWAYS = ("gpu", "gpu_count", "hourly_price", "plan", "commitment_months")
_LINES_NAMED = 8
# Guards against a slip of the unit where the list does not give it, not claims about the market.
_MOST_FOR_ONE_GPU = 16.0
_MOST_PER_GPU_HOUR = 40.0


class _Fault(Exception):
    """The column, and what is wrong in it."""


class PriceList:
    """`header` and the rows of `offers` have the table's other columns too, for the usual checks."""

    def __init__(
        self, table: Table, rows: Sequence[Row], layout: ListLayout, catalog: Catalog, provider: str | None
    ) -> None:
        self._table, self._layout, self._catalog, self._provider = table, layout, catalog, provider
        self._gpus = GpuCells(catalog, table.header, layout.roles, rows)
        used = {*layout.rents, *(at for role, at in layout.roles.items() if role != "any_memory")}
        self._others = [at for at in range(len(table.header)) if at not in used]
        self._names = [name for name in ("instance", "region") if name in layout.roles] + list(_ALWAYS)
        self._names += ["provider"] * ("provider" in layout.roles or bool(provider))
        has_counts = "gpu_count" in layout.roles or any(map(self._gpus.count_in_name, rows))
        if layout.is_template and not has_counts and all(each.scope != GPU for each in layout.rents.values()):
            self._names.remove("gpu_count")  # to be refused as missing
        self.header = [*self._names, *(table.header[at] for at in self._others)]
        self._upfront = [at for at in self._others if column_name(table.header[at]) == "upfront_price"]
        self.numeric = [*layout.rents, *self._upfront]
        self._section = next(filter(None, map(plan_of_caption, table.titles[::-1])), Terms())
        self._remarks: dict[str, list[int]] = defaultdict(list)

    def notices(self, where: str) -> Iterator[str]:
        for remark, lines in self._remarks.items():
            named = [str(line) for line in dict.fromkeys(lines)]
            more = [f"{len(named) - _LINES_NAMED:,} more"] * (len(named) > _LINES_NAMED)
            yield f"Row{'s' * (len(named) > 1)} {one_of(named[:_LINES_NAMED] + more, 'and')}{where}: {remark}"

    def offers(self, row: Row, decimal: str | None) -> tuple[list[Row], list[tuple[str, str]]]:
        """The row's offers, and its faults by column. Rows come in order, since one may head a section."""
        filled = set(filter(None, map(plain_text, row.cells)))
        if len(filled) == 1 and (section := plan_of_caption(filled.pop())):
            self._section = section
            return [], []
        try:
            return list(self._offers(row, decimal)), []
        except _Fault as fault:
            return [], [fault.args]

    def _offers(self, row: Row, decimal: str | None) -> Iterator[Row]:
        rents = {at: terms for at, terms in self._layout.rents.items() if self._is_price(row.cells[at])}
        if not rents and self._layout.is_template and not _ON_REQUEST.search(self._first_price(row)):
            rents = dict([next(iter(self._layout.rents.items()))])  # to be refused
        if not rents:
            self._remarks["left out, with no price."].append(row.line)
            return
        if (gpu := self._gpu(row)) is None:
            return
        is_nameless = "instance" in self._layout.roles and not self._text(row, "instance")
        is_part = any("component" in self._table.header[at].lower() for at in rents)
        if is_part or (is_nameless and not self._layout.is_template):
            self._remarks["the price may be for the GPUs alone. If so, add the host's."].append(row.line)
        for at in self._layout.rents:
            if at not in rents and plain_text(row.cells[at]).strip("-–—$€£0., "):
                self._remarks[f"no price under {quoted(self._table.header[at])}."].append(row.line)
        cells = {name: self._cell(row, name) for name in self._names} | {"gpu": gpu}
        cells["provider"] = cells["provider"] if self._text(row, "provider") else self._provider
        seen = set()
        for at, terms in rents.items():
            plan = self._plan(row, terms)
            if (key := tuple(map(cell_text, plan))) in seen:
                continue
            seen.add(key)
            cells["plan"], cells["commitment_months"] = plan
            cells["hourly_price"], cells["gpu_count"] = self._price_and_count(row, at, terms, decimal)
            not_due = self._upfront if terms.plan in ("on_demand", "spot") and len(rents) > 1 else ()
            others = [None if other in not_due else row.cells[other] for other in self._others]
            yield Row(row.line, [*(cells[name] for name in self._names), *others])

    def _cell(self, row: Row, role: str) -> Cell:
        return row.cells[self._layout.roles[role]] if role in self._layout.roles else None

    def _text(self, row: Row, role: str) -> str:
        return plain_text(self._cell(row, role))

    def _first_price(self, row: Row) -> str:
        return cell_text(row.cells[next(iter(self._layout.rents))])

    def _is_price(self, cell: Cell) -> bool:
        """Lists write 0 for a plan that is not on offer."""
        may_be_zero = self._layout.is_template or bool(self._upfront)
        return isinstance(cell, Formula) or bool(
            re.search(r"\d" if may_be_zero else r"(?!0)\d", cell_text(cell))
        )

    def _gpu(self, row: Row) -> Cell:
        """None for a row that is passed over."""
        cell, count = self._cell(row, "gpu"), self._gpus.count(row)
        is_strict = self._layout.is_template or isinstance(cell, Formula)
        if not is_strict and (not self._gpus.name(row).strip("-–— ") or re.match(r"0|1/", count)):
            self._remarks["left out, with no whole GPU."].append(row.line)
            return None
        try:
            return self._gpus.gpu(row)
        except UnknownName as error:
            if isinstance(error, Unclear) or (is_strict and cell and self._text(row, "memory")):
                raise _Fault("gpu", str(error)) from None
            if is_strict:
                return cell or ""  # to be refused, with the row's other faults
            self._remarks[f"left out. {error}"].append(row.line)
            return None

    def _plan(self, row: Row, terms: Terms) -> tuple[Cell, Cell]:
        """The plan and its term: the price column's, else the row's."""
        months = self._cell(row, "commitment_months")
        if terms.plan:
            return terms.plan, terms.months or (months if terms.plan == "committed" else None)
        if FLAGS.get(self._text(row, "is_spot").lower()):
            return "spot", months
        if (term := terms_of(cell_text(months))) and term.plan:  # `1yr`, or `On-demand`, under `Term`
            if not self._text(row, "plan"):
                return term.plan, term.months or None
            months = term.months or None
        if self._text(row, "plan").lower() in ("standard", "regular"):
            return "on_demand", months
        if (said := terms_of(self._text(row, "plan"))) and said.plan:
            return said.plan, months if cell_text(months).strip() else said.months or None
        if self._section.plan and not self._text(row, "plan") and not cell_text(months).strip():
            self._remarks[f"taken as {self._section.plan}, as the heading above says."].append(row.line)
            return self._section.plan, self._section.months or None
        return self._cell(row, "plan") or ("" if cell_text(months).strip() else "on_demand"), months

    def _price_and_count(self, row: Row, at: int, terms: Terms, decimal: str | None) -> tuple[Cell, Cell]:
        """The price of the whole instance for an hour."""
        cell, count = row.cells[at], self._gpus.count(row)
        if why := self._table.split_number(row, at, 0, often_large=False):
            raise _Fault("hourly_price", why)
        parts = _AMOUNT.fullmatch(" ".join(cell_text(cell)[:200].split()))
        in_cell = terms_of(parts["per"]) if parts and parts["per"] else Terms()
        try:
            text = exact_text(cell) if isinstance(cell, float) else parts["amount"] if parts else ""
            number = parse_number(text, decimal)
            if not number.unit and terms.currency:
                number = parse_number(f"{text} {terms.currency}", decimal)
        except NumberError:
            return (
                f"{text} {terms.currency}" if terms.currency and text[-1:].isdigit() else cell
            ), count or 1
        if in_cell is None:
            return cell, count or 1  # to be refused
        unit = self._unit(row, terms)
        scope, per_hour = _agreed(quoted(cell_text(cell)), terms, in_cell, unit)
        is_assumed = not count and not self._layout.is_template
        if not count and (is_assumed or scope == GPU):
            listed = self._listed_count(row)
            count, is_assumed = str(listed or 1), is_assumed and not listed and scope != GPU
        gpus = whole_count(count) or 1  # a bad count is refused later
        if scope == UNCLEAR and gpus > 1:
            message = (
                f"It could be for one GPU or for all {gpus:g}. Head it `Price per GPU-hour` or hourly_price."
            )
            raise _Fault("hourly_price", message)
        price = number.value * (per_hour or 1) * (gpus if scope == GPU else 1)
        sign = number.unit or unit.currency
        if (sign or self._currency(row)) in (
            "",
            "$",
            "€",
            "£",
            "USD",
            "EUR",
            "GBP",
        ) and not self._layout.is_template:
            if is_assumed and price > _MOST_FOR_ONE_GPU:
                raise _Fault("gpu_count", f"{price:g} an hour is a lot for one GPU. Add this column.")
            if not per_hour and price / gpus > _MOST_PER_GPU_HOUR:
                message = f"{price:g} is a lot for an hour. If it is that, put `per hour` in the heading."
                raise _Fault("hourly_price", message)
        if is_assumed:
            self._remarks["taken to be one GPU. If not, add a column gpu_count."].append(row.line)
        return f"{exact_text(float(f'{price:.12g}'))} {sign}".strip(), count

    def _currency(self, row: Row) -> str:
        cells = (row.cells[at] for at in self._others if column_name(self._table.header[at]) == "currency")
        return cell_text(next(cells, None)).strip().upper()

    def _unit(self, row: Row, terms: Terms) -> Terms:
        text = "per GPU" if FLAGS.get(self._text(row, "is_per_gpu").lower()) else self._text(row, "unit")
        unit = terms_of(text) if text.strip("-") else Terms()
        if unit is None:
            raise _Fault("unit", f"{quoted(text)} is not known. Write `per GPU-hour` or `per instance-hour`.")
        if (
            words_of(self._table.header[self._layout.roles.get("unit", 0)]).startswith("billing")
            and terms.per_hour
        ):
            unit = unit._replace(per_hour=None)  # the step in which an hourly price is billed
        if terms.scope not in ("", UNCLEAR):
            return unit._replace(scope="")  # `usd_per_gpu_hour` is so, whatever the provider quoted
        return unit._replace(scope=GPU) if unit.scope == UNCLEAR else unit

    def _listed_count(self, row: Row) -> int | None:
        instance = self._text(row, "instance").casefold()
        if not re.search("[0-9]", instance):  # `large` is many providers' name
            return None
        counts = {
            each.gpu_count for each in self._catalog.rows(Offer) if each.instance.casefold() == instance
        }
        return counts.pop() if len(counts) == 1 else None


def _agreed(written: str, *said: Terms) -> tuple[str, int | None]:
    """What a price is for, and its units in an hour, from its heading, its cell and its row."""
    scopes = {each.scope for each in said} - {""}
    scopes = scopes - {UNCLEAR} or scopes
    times = {each.per_hour for each in said if each.per_hour is not None}
    if 0 in times:
        raise _Fault("hourly_price", f"{written} is for a day or longer. Write the price per hour.")
    if len(scopes) > 1 or len(times) > 1:
        raise _Fault("hourly_price", f"The heading and the row give {written} different units. Mend one.")
    return next(iter(scopes), ""), next(iter(times), None)
