import pytest

from costcalc import Refusal
from costcalc.api.compare import COMPARE
from costcalc.formats.dotted import read_fields
from costcalc.schemas.form import Form

FORM = Form(COMPARE.form.fields)


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("utilization", "15%", "workload.utilization", 0.15),
        (" Utilization ", "0,15", "workload.utilization", 0.15),
        ("GPU Count", "8", "workload.gpu_count", 8),
        ("Buy GPU count", "8x", "buy.gpu_count", 8),
        ("system_price", "$2,200.00", "buy.system_price", 2200),
        ("system_price", "1 500", "buy.system_price", 1500),
        ("system_price", "2,200", "buy.system_price", 2200),
        ("gpu_price", "$1,500", "buy.gpu_price", 1500),
        ("resale_value", "812.375", "buy.resale_value", 812.375),
        ("power_w", "350 W", "buy.power_w", 350),
        ("circuit_w", "3.6 kW", "site.circuit_w", 3600),
        ("horizon_months", "3 years", "finance.horizon_months", 36),
        ("hourly_price", "$2.14/hr", "rent.hourly_price", 2.14),
        ("hours_per_week", "30 h", "workload.hours_per_week", 30),
        ("precision", "8-bit", "workload.precision", 8),
        ("parameters_b", "70B", "workload.parameters_b", 70),
        ("plans", "On-demand, spot", "rent.plans", ("on_demand", "spot")),
        ("needs_cuda", "FALSE", "workload.needs_cuda", False),
        ("buy.gpu", "4090", "buy.gpu", "4090"),
    ],
)
def test_a_field_as_people_write_it(name, text, field, value):
    assert read_fields(FORM, [(name, text), ("budget", " ")]).given == {field: value}


@pytest.mark.parametrize(
    ("pairs", "field", "remedy"),
    [
        ([("hourly_price", "2,200")], "rent.hourly_price", "2200 or 2.2"),
        ([("budget", "250.000"), ("currency", "eur")], "buy.budget", "250000 or 250"),
        ([("gpu_price", "1.499"), ("currency", "BRL")], "buy.gpu_price", "1499 or 1.499"),
        ([("system_price", "$1,250M")], "buy.system_price", "1250 or 1.25"),
        ([("system_price", "€900")], "buy.system_price", "currency=EUR"),
        ([("upkeep_per_year", "$500/month")], "buy.upkeep_per_year", "per month"),
        ([("power_w", "350 GB")], "buy.power_w", "in W"),
        ([("system_price", "15%")], "buy.system_price", "wrong unit"),
        ([("gpu", "4090")], "gpu", "buy.gpu or rent.gpu"),
        ([("pue", "1.2"), ("site.pue", "1.3")], "site.pue", "twice"),
        ([("needs_cuda", "maybe")], "workload.needs_cuda", "true"),
    ],
)
def test_what_could_be_misread_is_refused(pairs, field, remedy):
    with pytest.raises(Refusal) as refused:
        read_fields(FORM, pairs)
    assert remedy in dict(refused.value.errors)[field]


@pytest.mark.parametrize(("decimal", "value"), [("point", 2200), ("comma", 2.2)])
def test_the_decimal_mark_settles_it(decimal, value):
    assert read_fields(FORM, [("system_price", "2,200")], decimal).request.buy.system_price == value


@pytest.mark.parametrize(("decimal", "value"), [("point", 250), ("comma", 250_000)])
def test_the_decimal_mark_settles_euros_too(decimal, value):
    pairs = [("budget", "250.000"), ("currency", "EUR")]
    assert read_fields(FORM, pairs, decimal).request.buy.budget == value


def test_a_repeated_list_adds_up_and_dotted_fields_outrank_json():
    pairs = [("providers", "aws"), ("providers", "gcp"), ("pue", "1.5")]
    request = read_fields(FORM, pairs, None, {"site": {"pue": 1.1, "location": "DE"}}).request
    assert (request.rent.providers, request.site.pue, request.site.location) == (("aws", "gcp"), 1.5, "DE")
