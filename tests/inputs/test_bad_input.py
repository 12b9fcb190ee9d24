"""Bad input is refused with the field and the remedy, and no input is a fault."""

import contextlib
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from costcalc import Refusal, compare
from costcalc.api.compare import COMPARE
from costcalc.api.registry import QUESTIONS
from costcalc.formats.dotted import read_fields
from costcalc.inputs.fields import Choice, Flag, Quantity, Several, Whole
from costcalc.inputs.request import RESERVED, UPGRADE, Request
from tests.asking import refusal


@pytest.mark.parametrize(
    ("fields", "field", "remedy"),
    [
        ({"utilization": 15}, "workload.utilization", "15 is more than 1. For 15%, write 0.15."),
        ({"utilization": 0}, "workload.utilization", "above 0"),
        ({"utilization": "0.5"}, "workload.utilization", "without quotes"),
        ({"utilization": True}, "workload.utilization", "not a number"),
        ({"utilization": float("nan")}, "workload.utilization", "finite"),
        ({"hours_per_day": 8}, "workload.hours_per_day", "Keep one"),
        ({"utilization": None}, "workload.utilization", "hours_per_week"),
        ({"utilization": None, "hours_total": 30_000}, "workload.hours_total", "finance.horizon_months"),
        ({"system_price": -1}, "buy.system_price", "from 0"),
        ({"system_price": 1.1e12}, "buy.system_price", "1,000,000,000,000"),
        ({"system_price": 10**400}, "buy.system_price", "finite"),
        ({"gpu_count": 1.5}, "workload.gpu_count", "whole"),
        ({"gpu_count": 100_001}, "workload.gpu_count", "100,000"),
        ({"precision": 12}, "workload.precision", "32, 16, 8 or 4"),
        ({"horizon_months": 241}, "finance.horizon_months", "240"),
        ({"price_change_per_year": -20}, "rent.price_change_per_year", "write -0.2"),
        ({"task": "trianing"}, "workload.task", "Did you mean training"),
        ({"buy_gpu": "RTX 4009"}, "buy.gpu", "Did you mean"),
        ({"rent_gpu": "RTX 6000"}, "rent.gpu", "RTX A6000"),
        ({"providers": ["amazn"]}, "rent.providers", "aws"),
        ({"providers": []}, "rent.providers", "leave the field out"),
        ({"regions": ["us-east-11"]}, "rent.regions", "us-east-1"),
        ({"location": "Germny"}, "site.location", "DE"),
        ({"location": "TN"}, "site.electricity_price", "US-TN"),
        ({"currency": "XXX"}, "currency", "EUR"),
        ({"catalog": "last-year"}, "catalog", "These exist"),
        ({"gpu_price": 900}, "buy.gpu_price", "give buy.gpu"),
        ({"system_price": 900, "host_price": 0}, "buy.host_price", "either"),
        ({"upfront_price": 900}, "rent.commitment_months", "Give its months"),
        ({"power_w": 50, "idle_power_w": 500}, "buy.idle_power_w", "Swap"),
        ({"rent_relative_speed": 2}, "rent.relative_speed", "rent.gpu"),
        ({"min_tokens_per_s": 20}, "workload.min_tokens_per_s", "llm_generation"),
    ],
)
def test_a_refusal_names_the_field_and_the_remedy(fields, field, remedy):
    assert remedy in refusal(**{"utilization": 0.5} | fields)[field]


def test_a_common_word_for_a_field_points_to_it():
    with pytest.raises(Refusal, match=r"site\.location"):
        COMPARE.form.load({"workload": {"utilization": 0.5}, "country": "DE"})


def test_all_errors_come_at_once():
    request = {"workload": {"utilisation": 0.5}, "buy": {"gpu": "9999", "budget": -1}, "rnet": {}, "site": 3}
    with pytest.raises(Refusal) as refused:
        compare(request | {"finance.tax_rate": 0.2, "pue": 1})
    errors = dict(refused.value.errors)
    assert len(errors) == 8
    assert "workload.utilization" in errors["workload.utilisation"]
    assert "rent" in errors["rnet"]
    assert "site.pue" in errors["pue"]
    assert '{"finance": {"tax_rate"' in errors["finance.tax_rate"]


def test_the_form_and_the_request_have_the_same_fields():
    assert set(Request.FIELDS) - {*UPGRADE, *RESERVED} == set(COMPARE.form.fields) - {"include"}


NAMES = {
    "gpu": ["4090", "H100", "GTX 1650", "MI300X", "DGX Spark", "T4", "GH200"],
    "model": ["Llama 3.1 70B", "DeepSeek R1"],
    "providers": ["aws", "vast"],
    "regions": ["EU"],
    "instances": ["p5.48xlarge"],
    "location": ["DE", "US-TX", "Namibia"],
    "currency": ["EUR", "IDR"],
}


def extreme(draw, name, field):
    if isinstance(field, Several):
        return [extreme(draw, name, field.each)]
    if isinstance(field, Quantity):
        least, most = field.least + 2e-9 * field.above, field.most - 1e-9 * field.below
        value = draw.choice([least, most, *(min(max(usual, least), most) for usual in (0.3, 2, 300, 5000))])
        return draw.choice(field.among or [round(value)]) if isinstance(field, Whole) else value
    if isinstance(field, Choice | Flag):
        return draw.choice(getattr(field, "choices", (True, False)))
    return draw.choice(next((names for end, names in NAMES.items() if name.endswith(end)), [None]))


def answers_at_the_limits(question, seeds):
    fields = question.form.fields
    for seed in seeds:
        draw = random.Random(seed)
        chosen = draw.sample(list(fields), min(draw.randint(1, 9), len(fields)))
        values = question.example | {name: extreme(draw, name, fields[name]) for name in chosen}
        if values.get("ranges.draws"):
            values["ranges.draws"] = 100
        with contextlib.suppress(Refusal):
            yield values, question.answer(question.form.check(values))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "question", [each for each in QUESTIONS if each.takes_post], ids=lambda each: each.name
)
def test_values_at_their_limits_give_finite_answers_of_the_documented_shape(question):
    shape, answered = question.response(), 0
    for values, answer in answers_at_the_limits(question, range(150)):
        assert shape.validate(json.loads(json.dumps(answer, allow_nan=False))) == {}, values
        answered += 1
    assert answered > 20


_names = st.sampled_from([*COMPARE.form.fields, *COMPARE.form.groups, "utilization"]) | st.text(max_size=12)
_scalars = st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=12)
_members = _names.map(lambda name: name.rpartition(".")[2])
_json = st.recursive(
    _scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_members, inner, max_size=4)
)
_texts = st.text("0123456789.,%$€ eE-+kWh/x", max_size=10) | st.text(max_size=10)


@given(
    st.lists(st.tuples(_names, _texts), max_size=6), st.none() | st.dictionaries(_names, _json, max_size=4)
)
def test_any_fields_are_read_or_refused(pairs, document):
    try:
        outcome = read_fields(COMPARE.form, [("hours_per_day", "8"), *pairs], None, document).given
    except Refusal as refused:
        outcome = {message.encode() for _, message in refused.errors}
    assert outcome
