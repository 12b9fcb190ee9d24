"""The catalog's routes."""

from collections.abc import Callable, Collection

from marshmallow import Schema

from costcalc.api.question import Question
from costcalc.errors import NotFound
from costcalc.explain.sides import catalog_json
from costcalc.formats.cells import Columns
from costcalc.inputs.asked import Asked, Names, look_up
from costcalc.inputs.fields import Choice, Fields, Flag, Name, Quantity, Several, gpu_count
from costcalc.inputs.notes import Json
from costcalc.inputs.request import CATALOG, TOP
from costcalc.questions import listings
from costcalc.schemas import listing_answers as shapes
from costcalc.schemas.form import Checked, Form
from costcalc.schemas.parts import many, one
from costcalc.schemas.rules import CONSISTENT, Rule, required
from costcalc.schemas.shapes import CatalogRef
from pricing.api_prices import match_api_model, match_api_provider
from pricing.gpu_names import match_gpu
from pricing.gpus import gpu_table
from pricing.names import UnknownName
from pricing.places import match_place
from pricing.providers import match_provider, match_region
from pricing.rows import PLANS, SECTORS

_GPUS = Several(
    Name("Only these GPUs", "Only these GPUs. A family, such as H100, means all its members.", "H100")
)
_NESTED = ("prices", "feeds")
_BUYER = Name("Location", "Prices for a buyer in this country. Default US.", "DE").since(2)

_Find = Callable[[Asked, Names, Json], list[Json]]


def _columns(item: type[Schema], rows: str | None) -> Columns:
    return Columns(tuple(name for name in item().fields if name not in _NESTED), rows)


def _listing(
    path: str,
    summary: str,
    item: type[Schema],
    fields: Fields,
    find: _Find,
    example: Json,
    *rules: Rule,
    **more: tuple[type[Schema], _Find],
) -> Question:
    """`more` are lists beside `items`, by name."""
    lists = {"items": (item, find), **more}

    def answer(checked: Checked) -> Json:
        asked = look_up(checked.request)
        names = Names(asked.catalog)
        found = {name: finder(asked, names, checked.given) for name, (_, finder) in lists.items()}
        names.refuse_unknown()
        return {**found, "catalog": catalog_json(asked.catalog)}

    members = {name: many(shape) for name, (shape, _) in lists.items()}
    response = Schema.from_dict({**members, "catalog": one(CatalogRef)}, name=f"{item.__name__}List")
    tables = {name: _columns(shape, name) for name, (shape, _) in lists.items()}
    name, form = path.rpartition("/")[2], Form(fields, (*rules, *CONSISTENT))
    return Question(name, path, summary, form, answer, response, tables, example, takes_post=False)


def _gpu_ids(names: Names, given: Json) -> set[str]:
    return {gpu for match in names.each("gpu", match_gpu, given.get("gpu")) for gpu in match.members}


def _country(names: Names, given: Json) -> str | None:
    place = names.one("location", match_place, given.get("location"))
    return (place.country or place.id) if place else None


def _gpus(asked: Asked, names: Names, given: Json) -> list[Json]:
    ids, country = _gpu_ids(names, given), _country(names, given) or "US"
    return listings.gpus(asked, ids, given.get("vendor"), given.get("min_vram_gb", 0), country)


def _purchases(asked: Asked, names: Names, given: Json) -> list[Json]:
    # `_history` has reported any unknown GPU.
    return listings.purchases(asked, _gpu_ids(Names(asked.catalog), given), _country(names, given))


def _offers(asked: Asked, names: Names, given: Json) -> list[Json]:
    exact: dict[str, Collection[object]] = {
        name: given[name] if name == "plan" else [given[name]]
        for name in ("plan", "gpu_count", "marketplace")
        if name in given
    }
    providers = names.each("provider", match_provider, given.get("provider"))
    sites = frozenset().union(*names.each("region", match_region, given.get("region")))
    return listings.offers(asked, _gpu_ids(names, given), providers, sites, exact)


def _api_prices(asked: Asked, names: Names, given: Json) -> list[Json]:
    models = names.each("model", match_api_model, given.get("model"))
    return listings.api_prices(
        asked, models, names.each("provider", match_api_provider, given.get("provider"))
    )


def _electricity(asked: Asked, names: Names, given: Json) -> list[Json]:
    return listings.electricity(
        asked, names.each("location", match_place, given.get("location")), given.get("sector")
    )


def _history(asked: Asked, names: Names, given: Json) -> list[Json]:
    provider = names.one("provider", match_provider, given.get("provider"))
    return listings.rent_history(asked, _gpu_ids(names, given), given.get("plan", PLANS[0]), provider)


def _one_gpu(checked: Checked) -> Json:
    asked = look_up(checked.request)
    try:
        match = match_gpu(asked.catalog, checked.given["name"])
    except UnknownName as error:
        raise NotFound.of("name", str(error)) from None
    names = Names(asked.catalog)
    country = _country(names, checked.given) or "US"
    names.refuse_unknown()
    return listings.gpu_json(asked, gpu_table(asked.catalog).by_id[match.usual], country)


LISTINGS = (
    _listing(
        "/v1/gpus",
        "GPUs, with their specifications and today's prices",
        shapes.Gpu,
        {
            "gpu": _GPUS,
            "vendor": Choice("Vendor", "Only this maker's.", ("NVIDIA", "AMD", "Apple")),
            "min_vram_gb": Quantity("Memory per GPU", "Only those with this much memory.", "GB", most=1e6),
            "location": _BUYER,
            **TOP,
        },
        _gpus,
        {"min_vram_gb": 80},
    ),
    Question(
        "gpu",
        "/v1/gpus/{name}",
        "One GPU, by any of its names; for a family, the usual member",
        Form(
            {"name": Name("Name", "A GPU's id or name.", "4090"), "location": _BUYER, **TOP},
            (required("name", "Give a GPU's name."), *CONSISTENT),
        ),
        _one_gpu,
        shapes.Gpu,
        {"gpu": _columns(shapes.Gpu, None)},
        {"name": "4090"},
        takes_post=False,
    ),
    _listing(
        "/v1/offers",
        "Instances for rent, cheapest per GPU first",
        shapes.Offer,
        {
            "gpu": _GPUS,
            "provider": Several(Name("Provider", "Only these providers.", "aws")),
            "region": Several(
                Name("Region", "Only these regions, or those in these countries.", "us-east-1")
            ),
            "plan": Several(Choice("Plan", "Only these plans.", PLANS)),
            "gpu_count": gpu_count("GPU count", "Only instances with this many GPUs."),
            "marketplace": Flag("Marketplace", "Only private hosts, or only clouds."),
            **TOP,
        },
        _offers,
        {"gpu": ["H100"], "provider": ["aws"]},
    ),
    _listing(
        "/v1/providers",
        "Providers, with their storage and egress prices",
        shapes.Provider,
        TOP,
        lambda asked, names, given: listings.providers(asked),
        {},
    ),
    _listing(
        "/v1/electricity",
        "Electricity prices by place and sector",
        shapes.Tariff,
        {
            "location": Several(Name("Location", "Only these countries or US states.", "DE")),
            "sector": Several(Choice("Sector", "Only these sectors.", SECTORS)),
            **TOP,
        },
        _electricity,
        {"location": ["DE"]},
    ),
    _listing(
        "/v1/models",
        "The models that workload.model knows",
        shapes.Model,
        CATALOG,
        lambda asked, names, given: listings.models(asked),
        {},
    ),
    _listing(
        "/v1/catalogs",
        "Price snapshots: the one in force, then the rest, newest first",
        shapes.Snapshot,
        {},
        lambda asked, names, given: listings.catalogs(),
        {},
    ),
    _listing(
        "/v1/prices/history",
        "Where rents (week by week) and purchase prices have been going, oldest first",
        shapes.RentPoint,
        {
            "gpu": _GPUS,
            "plan": Choice("Plan", "Default on_demand.", PLANS),
            "provider": Name("Provider", "One provider's prices, instead of the median.", "lambda"),
            "location": Name("Location", "Only the purchase prices observed in this country.", "DE").since(2),
            **TOP,
        },
        _history,
        {"gpu": ["H100"]},
        required("gpu", "Name a GPU, such as gpu=H100."),
        purchases=(shapes.PurchasePoint, _purchases),
    ),
    _listing(
        "/v1/api-prices",
        "Per-token prices by model, cheapest first for three input tokens to one of output",
        shapes.ApiPrice,
        {
            "model": Several(Name("Model", "Only these models, open or closed.", "llama-3.3-70b")),
            "provider": Several(Name("Provider", "Only these providers.", "deepinfra")),
            **TOP,
        },
        _api_prices,
        {"model": ["llama-3.3-70b"]},
    ),
)
