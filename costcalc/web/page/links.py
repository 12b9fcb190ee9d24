"""The links of a page: to the other views, to a changed question, and for taking the answer elsewhere."""

import shlex

from flask import url_for

from costcalc.inputs.notes import Json
from costcalc.web.access import required_token
from costcalc.web.page.alternatives import key_of
from costcalc.web.page.edits import COUNT, OF_THE_GPU, REFERENCE, assumed
from costcalc.web.page.examples import OPENING
from costcalc.web.page.formula import Formula, formula
from costcalc.web.page.query import (
    AMOUNT_FIELDS,
    BEFORE,
    CHOOSE,
    SORT,
    Query,
    as_text,
    encoded,
    with_query,
    without,
)
from costcalc.web.page.views import COMPARE_VIEW, RANKINGS_VIEW, View

_EVERYWHERE = ("site.location", "currency", "exchange_rate", "catalog", "decimal")


class Links:
    def __init__(self, view: View, query: Query) -> None:
        self.view, self.query = view, query
        self._everywhere = {name: query[name] for name in _EVERYWHERE if name in query}

    def _here(self, query: Query, external: bool = False) -> str:
        return with_query(url_for(self.view.endpoint, _external=external), query)

    def _api(self, query: Query, suffix: str = "", external: bool = True) -> str:
        return with_query(url_for(self.view.question.name + suffix, _external=external), without(query, SORT))

    @property
    def current(self) -> str:
        return self._here(self.query)

    def to_view(self, view: View) -> str:
        """The place and the currency go along, and between buying and ranking the work does too."""
        if view is self.view:
            return self.current
        query = view.example
        if (view is COMPARE_VIEW and self.view is RANKINGS_VIEW) or (
            view is RANKINGS_VIEW and self.view.work is COMPARE_VIEW.work
        ):
            query = self._work() or query
        if view is COMPARE_VIEW and query.keys().isdisjoint(AMOUNT_FIELDS):
            query = query | {name: OPENING[name] for name in AMOUNT_FIELDS if name in OPENING}
        return with_query(url_for(view.endpoint), query | self._everywhere)

    def _work(self) -> Query:
        return {name: text for name, text in self.query.items() if name.startswith("workload.")}

    def to_compare(self, item: Json, ranking: Json) -> str:
        """Buy or rent, for a card of a ranking, at the prices that it was ranked at."""
        query = {name: text for name, text in self.query.items() if name in COMPARE_VIEW.question.form.fields}
        values, gpu = assumed(ranking) | self.query, item["gpu"]
        side = "rent" if ranking["metric"] == "rental" else "buy"
        has_own_price = (item[side] or {}).get("own_price")
        if not has_own_price and query.get(f"{side}.gpu", values.get(f"{side}.gpu", gpu)) != gpu:
            query = without(query, *OF_THE_GPU[side])
        query |= {f"{side}.gpu": gpu, REFERENCE: ranking["reference_gpu"]}
        if item["buy"] and item["buy"]["own_price"] and "buy.system_price" not in query:
            query |= {"buy.gpu": gpu, "buy.gpu_price": as_text(item["buy"]["gpu_price"])}
        if COUNT in values and (count := as_text(item["gpu_count"])) != values[COUNT]:
            query |= {f"{side}.gpu_count": count, COUNT: values[COUNT]}
        if (
            "buy.host_price" not in query
        ):  # then a ranking's budget is for the cards, a comparison's for it all
            query = without(query, "buy.budget")
        if query.keys().isdisjoint(AMOUNT_FIELDS):
            query["workload.utilization"] = "0.5"
        return with_query(url_for(COMPARE_VIEW.endpoint), query | self._everywhere)

    def presets(self) -> list[tuple[str, str, bool]]:
        """Each with its link, and whether it is the question now."""
        asked = without(self.query, *_EVERYWHERE)
        return [
            (name, self._here(query | self._everywhere), query == asked)
            for name, query in self.view.presets.items()
        ]

    def setting(self, name: str, text: str) -> str:
        as_edit = {BEFORE: encoded(self.query)} if name == "currency" else {}
        return self._here(self.query | {name: text} | as_edit)

    def clearing(self, *names: str) -> str:
        return self._here(without(self.query, *names))

    def choosing(self, name: str, side: Json) -> str:
        return self._here(self.query | {CHOOSE: key_of(name, side)})

    def pinned(self, catalog_id: str) -> str:
        return self._here(self.query | {"catalog": catalog_id}, external=True)

    def download(self, suffix: str) -> str:
        return self._api(self.query, f"_{suffix}", external=False)

    @property
    def _curl(self) -> str:
        return "curl" + ' -H "Authorization: Bearer $COSTCALC_API_TOKEN"' * bool(required_token())

    def curl(self) -> str:
        upload = " -F usage=@usage.csv" * self.view.takes_upload
        query = {"currency": "USD"} | self.query if upload else self.query  # or a bill would set it
        return f"{self._curl}{upload} {shlex.quote(self._api(query))}"

    def formula(self, answer: Json) -> Formula:
        return formula(answer, self.view.headlines, self.query, self._api)
