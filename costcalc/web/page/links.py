"""The links of a page: to the other views, to a changed question, and for taking the answer elsewhere."""

import shlex

from flask import url_for

from costcalc.inputs.notes import Json
from costcalc.web.access import required_token
from costcalc.web.page.alternatives import OF_THE_GPU, key_of
from costcalc.web.page.examples import OPENING, PRESETS
from costcalc.web.page.query import AMOUNT_FIELDS, BEFORE, CHOOSE, SORT, Query, encoded, with_query, without
from costcalc.web.page.views import COMPARE_VIEW, RANKINGS_VIEW, View

_EVERYWHERE = ("site.location", "currency", "exchange_rate", "catalog", "decimal")
_LONGEST_CELL_TEXT = 255  # Excel refuses a longer string in a formula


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
        if {view.name, self.view.name} == {COMPARE_VIEW.name, RANKINGS_VIEW.name}:
            query = self._work() or query
        if view is COMPARE_VIEW and query.keys().isdisjoint(AMOUNT_FIELDS):
            query = query | {name: OPENING[name] for name in AMOUNT_FIELDS if name in OPENING}
        return with_query(url_for(view.endpoint), query | self._everywhere)

    def _work(self) -> Query:
        return {name: text for name, text in self.query.items() if name.startswith("workload.")}

    def to_compare(self, gpu: str, reference_gpu: str, side: str) -> str:
        """Buy or rent, for a card of a ranking."""
        query = without(
            self.query, *(name for name in self.query if name not in COMPARE_VIEW.question.form.fields)
        )
        if query.get(f"{side}.gpu", gpu) != gpu:
            query = without(query, *OF_THE_GPU[side])
        query |= {f"{side}.gpu": gpu, "workload.reference_gpu": reference_gpu}
        if query.keys().isdisjoint(AMOUNT_FIELDS):
            query["workload.utilization"] = "0.5"
        return with_query(url_for(COMPARE_VIEW.endpoint), query | self._everywhere)

    def presets(self) -> list[tuple[str, str, bool]]:
        """Each with its link, and whether it is the question now."""
        asked = without(self.query, *_EVERYWHERE)
        return [
            (name, self._here(query | self._everywhere), query == asked) for name, query in PRESETS.items()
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

    def curl(self, upload: bool = False) -> str:
        token = ' -H "Authorization: Bearer $COSTCALC_API_TOKEN"' * bool(required_token())
        return f"curl{token}{' -F usage=@usage.csv' * upload} {shlex.quote(self._api(self.query))}"

    def formula(self) -> str:
        """For Excel and LibreOffice. A number is read with a point, whatever the sheet's language."""
        options = {"field": self.view.headline_field} | ({"token": "YOUR_TOKEN"} if required_token() else {})
        url = self._api(self.query | options)
        pieces = (url[start : start + _LONGEST_CELL_TEXT] for start in range(0, len(url), _LONGEST_CELL_TEXT))
        fetch = 'WEBSERVICE("' + '"&"'.join(pieces) + '")'
        mark = "," if self.query.get("decimal") == "comma" else "."
        return f"={fetch}" if self.view is RANKINGS_VIEW else f'=NUMBERVALUE({fetch},"{mark}")'
