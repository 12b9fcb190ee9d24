"""The manual and the spec are complete between them, and the manual's examples run."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
import yaml

import costcalc
from costcalc.api.batch import FILE_OPTIONS
from costcalc.api.fleet import FLEET
from costcalc.api.quotes import QUOTES
from costcalc.api.registry import QUESTIONS
from costcalc.cli import main
from costcalc.inputs.ranges import ALL_INPUTS
from costcalc.schemas.options import OPTIONS

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())
README = PAGES[ROOT / "README.md"]
SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text(encoding="utf-8"))
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for package in ("costcalc", "pricing")
    for path in (ROOT / package).rglob("*.py")
)


def undocumented(names):
    return sorted(
        name for name in set(names) if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", MANUAL)
    )


def commands(group, words):
    for name, command in group.commands.items():
        yield f"{words} {name}", command
        if isinstance(command, click.Group):
            yield from commands(command, f"{words} {name}")


def described(node, group=""):
    """The dotted names of the parameters and members that the spec has a description for."""
    if isinstance(node, list):
        for each in node:
            yield from described(each)
    elif isinstance(node, dict):
        if "$ref" in node and node["$ref"].endswith("Fields"):
            node = SPEC["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        if "in" in node and node.get("description"):
            yield node["name"]
        for name, member in node.get("properties", {}).items():
            if member.get("description"):
                yield group + name
            yield from described(member, f"{group}{name}.")
        yield from described([each for key, each in node.items() if key != "properties"])


def test_every_field_is_described_in_the_spec():
    forms = (OPTIONS, FILE_OPTIONS, FLEET.form, QUOTES.form, *(each.form for each in QUESTIONS))
    names = {name for form in forms for name in form.fields}
    assert {f"ranges.{name}_{end}" for name in ALL_INPUTS for end in ("low", "high")} <= names
    requests = [schema for name, schema in SPEC["components"]["schemas"].items() if name.endswith("Request")]
    in_spec = described([SPEC["paths"], SPEC["components"]["parameters"], requests])
    # The token is a security scheme there, not a field.
    assert names - set(in_spec) <= {SPEC["components"]["securitySchemes"]["tokenInUrl"]["name"]}


def test_the_spec_explains_every_warning_code_and_no_other():
    codes = re.findall(r'(?:\bwarn\(|"code":)\s*"(\w+)"', SOURCE)
    codes += set(re.findall(r'"(usage_\w+)"', SOURCE)) - set(FLEET.form.fields)  # readers collect their own
    assert len(codes) > 100
    text = SPEC["components"]["schemas"]["Caution"]["properties"]["code"]["description"]
    explained = re.findall(r"^- `(\w+)`: \S", text, re.MULTILINE)
    assert sorted(set(codes) - set(explained)) == []
    assert [code for code in explained if not re.search(rf'"{code}"(?!:)', SOURCE)] == []


def test_every_route_is_documented(app):
    routes = [rule.rule for rule in app.url_map.iter_rules() if re.fullmatch(r"/v1/[^.<]+", rule.rule)]
    assert undocumented(routes) == []


def test_every_command_flag_and_function_is_documented():
    found = dict(commands(main, "costcalc"))
    flags = [
        name
        for command in found.values()
        for each in command.params
        for name in each.opts
        if name[:2] == "--"
    ]
    assert undocumented([*found, *flags, *(f"costcalc.{name}" for name in costcalc.__all__)]) == []


def test_every_setting_is_documented():
    settings = re.findall(r"COSTCALC_[A-Z_]+|[A-Z]+_API_KEY", SOURCE) + re.findall(r'envvar="(\w+)"', SOURCE)
    assert "COSTCALC_DATA_DIR" in settings
    assert undocumented(settings) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"^#+ (.+)$", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def examples(program):
    lines = "\n".join(blocks("sh")).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True) for line in lines if line.startswith(f"{program} ")]


def shown_below(words):
    """The part of its answer that the README quotes, as a comment, under a command."""
    found = re.search(rf"^{re.escape(' '.join(words))}\n((?:# .*\n)*)", README, re.MULTILINE)
    return found[1].replace("# ", "").split() if found else []


def is_excerpt(shown, whole):
    if isinstance(shown, dict):
        return all(is_excerpt(value, whole[name]) for name, value in shown.items())
    return shown == whole


def test_the_readmes_requests_give_the_answer_that_it_shows(live_server):
    replies = [
        subprocess.check_output(
            [*(word.replace("http://localhost:8000", live_server) for word in words), "--fail", "-s"]
        )
        for words in examples("curl")
    ]
    assert all(replies)
    assert is_excerpt(json.loads(blocks("json")[0]), json.loads(replies[0]))


@pytest.mark.parametrize("words", examples("costcalc"), ids=" ".join)
def test_the_readmes_commands_run(words, tmp_path):
    assert words[1:3] != ["prices", "refresh"], "Tests never reach the network: keep this out of `sh` blocks."
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = subprocess.run([sys.executable, "-m", *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout or len(list(tmp_path.glob("*.*"))) > 0
    assert " ".join(shown_below(words)) in " ".join(done.stdout.split())


def test_the_readmes_python_runs(capsys):
    (code,) = blocks("python")
    exec(code, {})
    assert capsys.readouterr().out.strip() == code.rpartition("# ")[2].strip()
