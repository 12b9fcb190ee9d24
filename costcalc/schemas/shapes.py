"""The shapes that several answers share."""

from marshmallow import Schema, fields

from costcalc.schemas.parts import date, flag, integer, many, number, one, text, word
from pricing.hosts import KINDS
from pricing.rows import PLANS


class Assumption(Schema):
    field = text("The request field that overrides it.")
    value = fields.Raw(required=True)
    origin = word(("catalog", "estimate", "default"))
    source = text("Where it came from, or the reason for the estimate.", null=True)
    date = date(null=True)


class Caution(Schema):
    code = text()
    message = text()


class CatalogRef(Schema):
    id = text("Send it as `catalog` to get the same figures later.")
    date = date()


class Answer(Schema):
    """What every answer says about itself."""

    summary = text()
    currency = text()
    assumptions = many(Assumption, "Every value that shaped the answer and that the request did not give.")
    warnings = many(Caution)
    catalog = one(CatalogRef)


class CostedAnswer(Answer):
    horizon_months = integer()
    utilization = number("The workload's, however its amount was given.")


class Setup(Schema):
    gpu = text("Null for hardware that the request does not name.", null=True)
    gpu_name = text(null=True)
    vram_gb = number("On each GPU.", null=True)
    relative_speed = number("Throughput over the reference setup's.")
    speed_basis = word(("measured", "estimated", "given"))


class PriceOrigin(Schema):
    own_price = flag("Whether the price is the user's own.")
    source = text("Of the price.", null=True)
    date = date("Of the price.", null=True)


class OfPurchase(PriceOrigin):
    machine = word(KINDS)
    condition = word(("new", "used"), null=True)
    power_w = number("At the wall, while busy.")
    power_limit_w = number("On each GPU.", null=True)
    energy_kwh = number("Over the horizon, cooling included.")


class OfRental(PriceOrigin):
    provider = text(null=True)
    instance = text(null=True)
    region = text(null=True)
    plan = word(PLANS)


class FieldProblem(Schema):
    field = text("The dotted name.")
    message = text("What is wrong, and the remedy.")


class Problem(Schema):
    """RFC 9457."""

    type = text()
    title = text()
    status = integer()
    detail = text()
    errors = many(FieldProblem)
