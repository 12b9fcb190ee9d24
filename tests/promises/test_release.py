"""A program written against the first release keeps working, whatever is added.

`release.json` and `figures.json` were taken from that release, and are never edited.
In them, `a|b:x|y` stands for a.x, a.y, b.x and b.y.
"""

import io
import json
import shutil
from pathlib import Path

import pytest

import costcalc
from costcalc.inputs.request import Request
from tests.promises import surface

HERE = Path(__file__).parent
RELEASE = json.loads((HERE / "release.json").read_text())
FIGURES = json.loads((HERE / "figures.json").read_text())
SNAPSHOT = "2026-01-15-f2b7cfcd"
LOG = "timestamp,gpus_in_use\n" + "".join(f"2026-01-05 {hour:02}:00,{hour % 6}\n" for hour in range(24))


def expanded(record):
    names = set()
    for word in record.split():
        groups, _, members = word.rpartition(":")
        names |= {f"{group}.{name}".lstrip(".") for group in groups.split("|") for name in members.split("|")}
    return names


def test_routes_stay(app):
    recorded = {f"{each} {path}" for path, methods in RELEASE["routes"].items() for each in methods.split()}
    assert recorded - set(surface.routes(app)) == set()


@pytest.mark.parametrize("form", RELEASE["fields"])
def test_fields_stay_and_later_ones_say_so(form):
    first = {name for name, field in surface.forms()[form].fields.items() if field.release == 1}
    assert first == expanded(RELEASE["fields"][form]), "Mark a new field with .since(RELEASE)."


def test_a_later_field_says_so_though_only_a_later_question_takes_it():
    first = {name for name, field in Request.FIELDS.items() if field.release == 1}
    assert first - expanded(" ".join(RELEASE["fields"].values())) == set(), "Mark it with .since(RELEASE)."


@pytest.mark.parametrize("form", RELEASE["fields"])
def test_bare_names_mean_what_they_meant(form):
    meant = {name.rpartition(".")[2]: name for name in expanded(RELEASE["fields"][form])}
    meant |= RELEASE["shared_names"].get(form, {})
    assert {bare: " ".join(surface.forms()[form].meanings(bare)) for bare in meant} == meant


def test_commands_keep_their_flags():
    flags = surface.flags()
    for command, recorded in RELEASE["flags"].items():
        assert set(recorded.split()) <= set(flags[command]), command


@pytest.mark.parametrize(("name", "recorded"), RELEASE["functions"].items())
def test_public_functions_take_the_same_calls(name, recorded):
    assert {name, "Refusal"} <= set(costcalc.__all__)
    now, then = surface.parameters(name), recorded.split()
    assert set(then) <= set(now)
    assert all(each.endswith("=") for each in set(now) - set(then))
    positional = [each for each in then if not each.startswith("*")]
    assert now[: len(positional)] == positional


def test_answers_keep_their_members(client):
    spec = client.get("/openapi.json").json
    for path, recorded in RELEASE["members"].items():
        assert expanded(recorded) - set(surface.members(spec, path)) == set(), path


def test_columns_keep_their_places():
    """Spreadsheets read them by position, so a new one goes at the very end."""
    columns = surface.columns()
    for table, recorded in RELEASE["columns"].items():
        assert columns[table][: len(recorded.split())] == recorded.split(), table


def test_each_question_keeps_its_default_table():
    def defaults(tables):
        return {name.split()[0]: name for name in reversed(tables)}

    assert defaults(RELEASE["columns"]).items() <= defaults(surface.columns()).items()


@pytest.mark.parametrize("setup", FIGURES)
def test_named_setups_keep_their_figures_on_a_stored_snapshot(setup, client, data_dir):
    shutil.copytree(HERE.parent / "pricing" / "snapshot_v1", data_dir / "snapshots")
    url, recorded = f"{FIGURES[setup]['url']}&catalog={SNAPSHOT}", FIGURES[setup]["figures"]
    if url.startswith("/v1/fleet"):
        path, _, query = url.partition("?")
        fields = dict(pair.split("=") for pair in query.split("&"))
        response = client.post(path, data={**fields, "usage": (io.BytesIO(LOG.encode()), "log.csv")})
    else:
        response = client.get(url)
    assert response.status_code == 200, response.text

    def figure(path):
        value = response.json
        for step in path.split("."):
            value = value[int(step) if step.isdigit() else step]
        return value

    assert {path: figure(path) for path in recorded} == pytest.approx(recorded)
