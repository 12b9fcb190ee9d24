"""Everyday headings that look like part of the question. They may as well be the user's own, so only warn."""

import re

from costcalc.formats.tables import header_key

_BOOKKEEPING = re.compile(
    r"\b(owner|manager|contact|notes?|comments?|id|cent(re|er)|status|date|source|url|link|by|fiscal)\b"
)
# The first that is found in a heading counts, so the narrower ones come first.
_LIKE = [
    (re.compile(rf"\b({words})\b"), fields.split())
    for words, fields in (
        ("kwh|electricity|(energy|power) (price|cost|rate)|tariff|strompreis", "site.electricity_price"),
        ("(price|cost|rate|usd|eur) (per )?(gpu )?(h|hr|hour)|hourly|rental|^rent$", "rent.hourly_price"),
        ("(cloud|rent) (price|cost|rate)", "rent.hourly_price"),
        ("hours?|hrs|runtime|stunden", "workload.hours_per_day workload.hours_per_week workload.hours_total"),
        ("days (per|a) week|usage|utili[sz]ation|busy|uptime|occupancy|auslastung", "workload.utilization"),
        ("maintenance|upkeep|support cost", "buy.upkeep_per_year"),
        ("resale|salvage|residual", "buy.resale_value"),
        ("budget|max(imum)? (price|spend|cost)", "buy.budget"),
        (
            "price|capex|quote|(hardware|purchase|server|unit|machine) cost|preis",
            "buy.system_price buy.gpu_price",
        ),
        (
            "years|yrs|months|horizon|duration|term|period|life(time|span)?|jahre|laufzeit",
            "finance.horizon_months",
        ),
        ("quantity|qty|^count$|units|cards|gpus|how many|anzahl|menge", "workload.gpu_count"),
        ("country|state|province|city|place|location|land|standort|pays|pa[ií]s", "site.location"),
        ("vram|memory", "workload.min_vram_gb"),
        ("watts?|wattage|tdp|power|kw", "buy.power_w"),
        ("gpu|card|accelerator|hardware|grafikkarte", "buy.gpu rent.gpu"),
        ("cloud|provider", "rent.providers"),
        ("instance", "rent.instances"),
        ("spot|reserved|on demand", "rent.plans"),
        ("llm|model (name|size)", "workload.model"),
        ("quanti[sz]ation|bits", "workload.precision"),
        ("vat|sales tax", "buy.surcharge rent.surcharge"),
        ("tax", "finance.tax_rate"),
        ("interest|wacc|cost of capital", "finance.discount_rate"),
        ("new (or )?used|^used$", "buy.condition"),
        ("ccy|währung", "currency"),
    )
]


def fields_like(header: str) -> list[str]:
    """`Country` is like `site.location`. `team`, `Year` and `budget owner` are like none."""
    words = re.sub(r"[._]", " ", header_key(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", header)))
    if _BOOKKEEPING.search(words):
        return []
    return next((fields for pattern, fields in _LIKE if pattern.search(words)), [])
