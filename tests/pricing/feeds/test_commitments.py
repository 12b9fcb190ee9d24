"""Commitments are renewed where a feed has them, and stay in the search where none does."""

import datetime

import pytest

import costcalc
from pricing.offers import offer_table
from pricing.rows import Offer
from pricing.snapshots import Update, load_catalog, publish
from tests.pricing.feeds import replies
from tests.pricing.feeds.replies import H100, OLD, SAMPLES, TODAY, old_offer
from tests.pricing.feeds.stand_in import Reply


def commitments(provider):
    rows = [o for o in load_catalog().rows(Offer) if (o.provider, o.plan) == (provider, "committed")]
    return {(o.region, o.gpu_count, o.commitment_months): round(o.hourly_price, 2) for o in rows}


def committed(provider, price, months=12, region="", **more):
    return old_offer(provider, "8x H100 SXM", region, 8, price, "committed", commitment_months=months, **more)


def also_known(*offers):
    publish(lambda newest: Update({Offer: [*newest.rows(Offer), *offers]}, OLD))


AWS_PLANS = {
    "compute-savings-plan-ec2/1 year/No Upfront/US East (N. Virginia)": "43.2",
    "compute-savings-plan-ec2/3 year/No Upfront/US East (N. Virginia)": "30",
    "compute-savings-plan-ec2/1 year/No Upfront/EU (London)": "56",
    "instance-savings-plan-ec2/1 year/No Upfront/p5/US East (N. Virginia)": "34.6752",
}


def aws(request):
    if "ondemand" in request.path:
        return SAMPLES["aws"].good
    document = request.path.split("/current/")[1].removesuffix("/Linux/Shared/index.json")
    if document not in AWS_PLANS:
        return Reply(status=404)
    rows = {
        name: {"ec2:InstanceType": name, "ec2:PricePerUnit": "55.04", "price": AWS_PLANS[document]}
        for name in ("p5.48xlarge", "m5.large")
    }
    return {"regions": {document.split("/")[-1]: rows}}


def test_aws_gives_the_cheaper_kind_of_savings_plan_for_each_term(refresh):
    assert refresh(aws=aws).exit_code == 0
    assert commitments("aws") == {
        ("us-east-1", 8, 12): 34.68,
        ("us-east-1", 8, 36): 30,
        ("eu-west-2", 8, 12): 56,
    }


def test_failing_savings_plans_cost_only_themselves(refresh):
    result = refresh(aws=lambda ask: Reply(status=500) if "instance-savings" in ask.path else aws(ask))
    assert "aws (in part)" in result.stderr
    assert commitments("aws") == {}
    assert [o.date for o in load_catalog().rows(Offer) if o.provider == "aws"] == [TODAY]


def test_every_known_aws_family_fits_into_the_feeds_requests(refresh, catalog):
    names = {o.instance for o in catalog.rows(Offer) if o.provider == "aws"}
    rows = {name: {"Instance Type": name, "ec2:InstanceType": name, "price": "30"} for name in names}
    result = refresh("--accept", "aws", aws={"regions": {"US East (N. Virginia)": rows}})
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"commitment": {"type": "term", "months": 12}}, {("", 8, 12): 29.2}),
        ({"commitment": {"months": 1, "payment": "normalized over 720 hours"}}, {("", 8, 1): 28.8}),
        ({"commitment": {"months": 12}, "availability": "out-of-stock"}, {}),
        ({"commitment": {"months": 12}, "rate_basis": "starting-at"}, {}),
        ({"commitment": {"type": "quote"}}, {}),
    ],
)
def test_a_reserved_row_is_a_commitment_if_it_has_a_firm_price_and_term(refresh, more, expected):
    row = replies.rental("latitude", "h100", 3.65, kind="reserved", min_gpus=8, **more)
    assert refresh(gpurentalprices=replies.rentals(row, replies.rental("together", "h100", 4))).exit_code == 0
    assert commitments("latitude") == expected


@pytest.mark.parametrize("named", [{}, {"gpu": H100}])
def test_a_refresh_that_renews_only_azures_commitments_does_not_make_azure_win(refresh, named):
    also_known(committed("gcore", 40.0, feed=""))
    feeds = {name: SAMPLES[name].good for name in ("aws", "azure", "oci", "runpod", "lambda")}
    refresh(**feeds, today=TODAY.replace(2027))
    assert commitments("azure") == {("eastus", 8, 12): 62.92}
    answer = costcalc.compare(
        {
            "workload": {"utilization": 1, "gpu_count": 8, "reference_gpu": H100},
            "rent": {"plans": ["committed"], **named},
            "site": {"electricity_price": 0.2},
        }
    )
    assert (answer["rent"]["provider"], answer["rent"]["hourly_price"]) == ("gcore", 40)
    assert {"price_stale", "doubtful_offer"} & {each["code"] for each in answer["warnings"]} == {
        "price_stale"
    }


def test_a_commitment_gives_way_to_its_own_providers_newer_ones(before):
    old = committed("azure", 50.0, region="westus", date=OLD - datetime.timedelta(days=100))
    also_known(old)
    table = offer_table(load_catalog())
    at = table.rows.index(old)
    assert (table.age_days[at], table.doubtful[at]) == (100, True)


def test_short_commitments_do_not_make_a_long_one_look_too_cheap(before):
    long = committed("civo", 30.0, 36)  # two thirds of the median of 30 and Azure's 60
    also_known(long, committed("together", 70.0, 1))
    table = offer_table(load_catalog())
    assert table.doubts[table.rows.index(long)] is None
