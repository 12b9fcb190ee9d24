"""The form: a control for each field of a question, with what is typed, assumed or wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from marshmallow import ValidationError

from costcalc.errors import FieldError
from costcalc.inputs import wording
from costcalc.inputs.fields import Flag, Quantity
from costcalc.inputs.notes import Json
from costcalc.schemas.form import Form
from costcalc.schemas.options import OPTIONS
from costcalc.web.page import figures, labels
from costcalc.web.page.query import (
    AMOUNT_FIELDS,
    DECIMAL,
    IN_PERCENT,
    Query,
    as_text,
    is_share,
    percent_text,
    value_of,
)
from pricing.api_prices import api_provider_name, by_model
from pricing.catalog import Catalog, per_catalog
from pricing.currencies import exchange_rates
from pricing.gpus import gpu_table
from pricing.performance.models import LanguageModel
from pricing.places import places
from pricing.providers import providers_by_id

Options = dict[str, str]  # labels by value

_UNSET = {
    "site.location": "US average",
    "currency": "USD",
    "buy.condition": "Either",
    "workload.model": "None",
    "api.model": "The same model",
    "decimal": "Ask if unclear",
}
_GPU_FIELDS = ("workload.reference_gpu", "buy.gpu", "rent.gpu", "rent.reserved_gpu", "upgrade.owned_gpu")
_TYPED_WITH_LETTERS = ("workload.train_tokens",)  # a phone's number pad has no letters, and no minus
# The defaults that a folded group shows.
_IN_VIEW = {
    "upgrade": ("upgrade.owned_power_w", "upgrade.owned_resale_value", "upgrade.reuse_host"),
    "workload": ("workload.reference_gpu", "workload.pattern", "workload.needs_cuda"),
    "buy": ("buy.gpu_price", "buy.host_price", "buy.system_price", "buy.surcharge", "buy.lead_time_months"),
    "rent": ("rent.hourly_price", "rent.plans", "rent.storage_gb", "rent.price_change_per_year"),
    "api": ("api.providers", "api.input_price", "api.output_price"),
    "site": ("site.electricity_price", "site.sector", "site.pue"),
    "finance": ("finance.horizon_months", "finance.discount_rate", "finance.tax_rate"),
    "ranges": ("ranges.draws",),
    "": ("exchange_rate", "catalog"),
}


class Control(NamedTuple):
    field: str
    name: str  # as the form sends it
    label: str
    text: str  # what the user gave
    placeholder: str  # what stands in for it
    unit: str
    options: Options | None
    numeric: bool
    description: str
    assumption: Json | None
    reading: str  # the value in force, in words
    errors: list[str]


class Group(NamedTuple):
    name: str
    title: str
    controls: list[Control]
    in_view: list[Control]


@per_catalog
def _catalog_options(catalog: Catalog) -> dict[str, Options]:
    def by_name(options: Options) -> Options:
        return dict(sorted(options.items(), key=lambda option: option[1].casefold()))

    gpus = by_name({gpu.id: gpu.name for gpu in gpu_table(catalog).rows})
    states = {id_: " (US)" * id_.startswith("US-") for id_ in places(catalog)}
    models = {model.id: model.name for model in catalog.rows(LanguageModel)}
    return {
        **dict.fromkeys(_GPU_FIELDS, gpus),
        "workload.model": by_name(models),
        # A closed model has no name here but the one that its API knows it by.
        "api.model": by_name({id_: models.get(id_, id_) for id_ in by_model(catalog)}),
        "site.location": by_name({id_: place.name + states[id_] for id_, place in places(catalog).items()}),
        "currency": {code: code for code in sorted(exchange_rates(catalog)) if code != "USD"},
        "rent.plans": labels.PLANS,
    }


@per_catalog
def _words(catalog: Catalog) -> Options:
    listed = _catalog_options(catalog)
    return listed["buy.gpu"] | listed["workload.model"] | labels.CODES


def _noted(answer: Json | None) -> dict[str, Json]:
    """An answer's assumptions by field, with its catalog and the ranges of its risk figures."""
    if answer is None:
        return {}
    snapshot = answer["catalog"]
    noted = {
        "catalog": {
            "value": snapshot["id"],
            "origin": "default",
            "source": "The newest",
            "date": snapshot["date"],
        }
    }
    if risk := answer.get("risk"):
        noted |= {f"ranges.{name}": {"value": risk[name], "origin": "default"} for name in ("draws", "seed")}
        for each in risk["ranges"]:
            for end in ("low", "high"):
                estimate = {"value": each[end], "origin": "estimate", "source": each["source"]}
                noted[f"ranges.{each['input']}_{end}"] = estimate
    return noted | {each["field"]: each for each in answer["assumptions"]}


def _currency(query: Query, catalog: Catalog) -> str:
    code = query.get("currency", "").upper()
    return code if code in exchange_rates(catalog) else "USD"


class Controls:
    def __init__(
        self,
        form: Form,
        query: Query,
        answer: Json | None,
        errors: Sequence[FieldError],
        catalog: Catalog,
        has_amount: bool = True,
    ) -> None:
        self.form, self.query, self.errors, self.catalog = form, query, errors, catalog
        self.has_amount = has_amount  # whether the five fields of busy time share one box
        self.fields = {**form.fields, DECIMAL: OPTIONS.fields[DECIMAL]}
        self.currency: str = _currency(query, catalog)
        self.words = _words(catalog)  # for the codes in the API's messages
        self.verbatim: Sequence[str] = ()  # the user's own words in those messages
        # A greyed answer may be in the currency before, and its figures must not pass for the new one's.
        self._noted = _noted(answer if answer and answer["currency"] == self.currency else None)

    def _options(self, name: str) -> Options | None:
        field = self.fields[name]
        if listed := _catalog_options(self.catalog).get(name):
            return listed
        values = (True, False) if isinstance(field, Flag) else field.metadata.get("enum", ())
        unit = f" {field.unit}" if isinstance(field, Quantity) else ""
        return {
            text: labels.CHOICES.get(text) or wording.label(text) + unit for text in map(as_text, values)
        } or None

    def _unit(self, name: str) -> str:
        field = self.fields[name]
        return "g/kWh" if name.endswith("_g_per_kwh") else field.unit if isinstance(field, Quantity) else ""

    def reading(self, name: str, value: str | float) -> str:
        """A field's value in words: `$0.35/h`, `RTX 4090`."""
        if isinstance(value, str):
            if options := self._options(name):
                return options.get(value, value)
            if name == "rent.providers" and (provider := providers_by_id(self.catalog).get(value)):
                return provider.name
            if name == "api.providers":
                return ", ".join(api_provider_name(self.catalog, each.strip()) for each in value.split(","))
            if value and isinstance(self.fields[name], Quantity):
                number = value_of(self.form, self.query | {name: value}, name)
                return value if number is None else self.reading(name, number)
            return value
        return figures.with_unit(value, self._unit(name), self.currency)

    def _messages(self, name: str) -> list[str]:
        messages, field = [error.message for error in self.errors if error.field == name], self.fields[name]
        if messages and is_share(self.form, name) and isinstance(field, Quantity):
            try:
                field.deserialize(float(self.query.get(name, "")))
            except ValidationError:  # whose own message speaks of fractions
                bounds = field.bounds(lambda share: f"{share * 100:g}")
                return [f"Give a percentage {bounds}."]
            except ValueError:
                pass  # not a number, as the message says
        return messages

    def __getitem__(self, name: str) -> Control:
        field, text, options = self.fields[name], self.query.get(name, ""), self._options(name)
        in_percent, noted = is_share(self.form, name), None if text else self._noted.get(name)
        stand_in = as_text(noted["value"]) if noted else ""
        if options:
            placeholder = options.get(stand_in) or _UNSET.get(name, "Automatic")
            options = options | {text: text} if text and text not in options else options
        elif noted and isinstance(field, Quantity):
            rounded = figures.number(noted["value"] * (100 if in_percent else 1), 4)
            placeholder = as_text(float(rounded.replace(",", "").replace(figures.MINUS, "-")))
        else:
            placeholder = stand_in
        return Control(
            name,
            name + IN_PERCENT * in_percent,
            field.label,
            percent_text(text, self.query.get(DECIMAL)) if in_percent else text,
            placeholder,
            figures.unit_label(self._unit(name), self.currency),
            options,
            isinstance(field, Quantity) and field.least >= 0 and name not in _TYPED_WITH_LETTERS,
            field.description,
            noted,
            self.reading(
                name,
                noted["value"] if noted and isinstance(field, Quantity) and not options else text or stand_in,
            ),
            self._messages(name),
        )

    def amount(self, unit: str | None) -> Control:
        """The one control for the five ways to say how much work there is."""
        if given := [name for name in AMOUNT_FIELDS if name in self.query]:
            return self[given[0]]
        usual = next((name for name in AMOUNT_FIELDS if name in self._noted), AMOUNT_FIELDS[0])
        control = self[unit if unit in AMOUNT_FIELDS else usual]
        if any(map(self._messages, AMOUNT_FIELDS)):
            return control._replace(errors=["Say how long the GPUs are busy."])
        return control

    def sources(self) -> list[tuple[str, str | None]]:
        """Each source of a catalog's figure once, with its date."""
        numbers = (each for name, each in self._noted.items() if isinstance(self.fields.get(name), Quantity))
        cited = (each for each in numbers if each["origin"] == "catalog" and each["source"])
        return list(dict.fromkeys((each["source"], each["date"]) for each in cited))

    def groups(self, elsewhere: Sequence[str]) -> list[Group]:
        """Every field that does not stand `elsewhere`, by its group."""
        members: dict[str, dict[str, Control]] = {name: {} for name in labels.GROUPS}
        for name in self.fields:
            if name not in elsewhere:
                members.setdefault(name.rpartition(".")[0], {})[name] = self[name]
        return [
            Group(
                name or "other",
                labels.GROUPS.get(name) or wording.label(name),
                list(controls.values()),
                [
                    controls[field]
                    for field in _IN_VIEW.get(name, ())
                    if field in controls and controls[field].reading
                ],
            )
            for name, controls in members.items()
            if controls
        ]
