"""Formats whose columns have fixed names, or names that mean something else elsewhere.

A format is told by having all the columns in `needs`. Each role lists the names of its columns in lower case
without punctuation, the best first.
"""

from typing import NamedTuple


class Tool(NamedTuple):
    name: str  # for a bill of one cloud, the provider's id
    kind: str
    needs: tuple[str, ...]
    columns: dict[str, str]


_BILL = ("when", "quantity", "charge_for", "cost")
_GOOGLE = {
    "when": "usagestarttime",
    "end": "usageendtime",
    "charge": "costtype",
    "charge_for": "skudescription sku",
    "cost": "cost",
    "credit": "creditsamount creditamount credits totalcredits",
    "credit_type": "creditstype credittype creditsname creditname",
    "place": "projectid locationregion locationzone exporttime",
    "resource": "resourceglobalname resourcename",
    "currency": "currency",
}


def _bill(name: str, **columns: str) -> Tool:
    return Tool(name, "bill", _BILL, columns)


TOOLS = (
    Tool(
        "CodeCarbon",
        "jobs",
        ("end", "duration_s", "gpus", "emissions"),
        {
            "end": "timestamp",
            "duration_s": "duration",
            "gpus": "gpucount",
            "gpu_type": "gpumodel",
            "job": "runid",
            "emissions": "emissions energyconsumed",
        },
    ),
    _bill(
        "FOCUS",
        when="chargeperiodstart",
        end="chargeperiodend",
        charge="chargecategory chargeclass chargefrequency pricingcategory commitmentdiscountstatus "
        "capacityreservationstatus",
        charge_for="xusagetype chargedescription xskumetername skumeter servicename",
        details="skupricedetails xskudetails",
        category="xskumetercategory",
        resource="resourceid",
        place="subaccountid regionid availabilityzone commitmentdiscountid",
        quantity="consumedquantity usagequantity",
        unit="consumedunit usageunit",
        cost="billedcost",
        amortized="effectivecost",
        currency="billingcurrency",
    ),
    _bill(
        "aws",
        when="lineitemusagestartdate",
        end="lineitemusageenddate",
        charge="lineitemlineitemtype",
        charge_for="lineitemusagetype productinstancetype lineitemlineitemdescription "
        "lineitemproductcode billbillingentity",
        details="productgpu product",
        resource="lineitemresourceid",
        place="lineitemusageaccountid lineitemavailabilityzone lineitemoperation reservationreservationarn "
        "savingsplansavingsplanarn",
        quantity="lineitemusageamount",
        unit="pricingunit",
        cost="lineitemnetunblendedcost lineitemunblendedcost",
        amortized="reservationneteffectivecost savingsplannetsavingsplaneffectivecost "
        "reservationeffectivecost savingsplansavingsplaneffectivecost",
        unused_fee="reservationnetunusedrecurringfee reservationunusedrecurringfee",
        unused_upfront="reservationnetunusedamortizedupfrontfeeforbillingperiod "
        "reservationunusedamortizedupfrontfeeforbillingperiod",
        currency="lineitemcurrencycode",
    ),
    _bill(
        "azure",
        when="date usagedatetime usagedate",
        period="billingperiodenddate",
        charge="chargetype frequency pricingmodel",
        charge_for="metername meter productname product productordername",
        details="additionalinfo",
        category="metercategory",
        resource="resourceid instanceid instancename",
        place="subscriptionid subscriptionguid resourcegroup resourcegroupname reservationid benefitid",
        quantity="quantity usagequantity consumedquantity",
        unit="unitofmeasure",
        cost="costinbillingcurrency cost pretaxcost extendedcost",
        currency="billingcurrency billingcurrencycode currency",
    ),
    _bill(
        "gcp",
        quantity="usageamountinpricingunits amountinpricingunits",
        unit="usagepricingunit pricingunit",
        **_GOOGLE,
    ),
    Tool("gcp", "bill", (*_BILL, "unit"), {"quantity": "usageamount", "unit": "usageunit", **_GOOGLE}),
)
