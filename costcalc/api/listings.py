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


def _columns(item: type[Schema], rows: str | None) -> Columns:
    return Columns(tuple(name for name in item().fields if name not in _NESTED), rows)


def _listing(
    path: str,
    summary: str,
    item: type[Schema],
    fields: Fields,
    find: Callable[[Asked, Names, Json], list[Json]],
    example: Json,
    *rules: Rule,
) -> Question:
    def answer(checked: Checked) -> Json:
        asked = look_up(checked.request)
        names = Names(asked.catalog)
        items = find(asked, names, checked.given)
        names.refuse_unknown()
        return {"items": items, "catalog": catalog_json(asked.catalog)}

    response = Schema.from_dict(
        {"items": many(item), "catalog": one(CatalogRef)}, name=f"{item.__name__}List"
    )
    tables = {"items": _columns(item, "items")}
    name, form = path.rpartition("/")[2], Form(fields, (*rules, *CONSISTENT))
    return Question(name, path, summary, form, answer, response, tables, example, takes_post=False)


def _gpu_ids(names: Names, given: Json) -> set[str]:
    return {gpu for match in names.each("gpu", match_gpu, given.get("gpu")) for gpu in match.members}


def _gpus(asked: Asked, names: Names, given: Json) -> list[Json]:
    return listings.gpus(asked, _gpu_ids(names, given), given.get("vendor"), given.get("min_vram_gb", 0))


def _offers(asked: Asked, names: Names, given: Json) -> list[Json]:
    exact: dict[str, Collection[object]] = {
        name: given[name] if name == "plan" else [given[name]]
        for name in ("plan", "gpu_count", "marketplace")
        if name in given
    }
    providers = names.each("provider", match_provider, given.get("provider"))
    sites = frozenset().union(*names.each("region", match_region, given.get("region")))
    return listings.offers(asked, _gpu_ids(names, given), providers, sites, exact)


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
    return listings.gpu_json(asked, gpu_table(asked.catalog).by_id[match.usual])


LISTINGS = (
    _listing(
        "/v1/gpus",
        "GPUs, with their specifications and today's prices",
        shapes.Gpu,
        {
            "gpu": _GPUS,
            "vendor": Choice("Vendor", "Only this maker's.", ("NVIDIA", "AMD")),
            "min_vram_gb": Quantity("Memory per GPU", "Only those with this much memory.", "GB", most=1e6),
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
            {"name": Name("Name", "A GPU's id or name.", "4090"), **TOP},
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
        "Where rents have been going, week by week, oldest first",
        shapes.RentPoint,
        {
            "gpu": _GPUS,
            "plan": Choice("Plan", "Default on_demand.", PLANS),
            "provider": Name("Provider", "One provider's prices, instead of the median.", "lambda"),
            **TOP,
        },
        _history,
        {"gpu": ["H100"]},
        required("gpu", "Name a GPU, such as gpu=H100."),
    ),
)
