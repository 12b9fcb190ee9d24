import json

import pytest
from click.testing import CliRunner

import costcalc
from costcalc.cli import main


def run(line):
    return CliRunner().invoke(main, line.split(), env={"COLUMNS": "200"})


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("rankings gpu_prices=4090:100", ["RTX 4090", "$100", "a supply of 850 W", "No CUDA"]),
        ("rankings metric=ownership --assumptions", ["Owning", "workload.utilization"]),
        ("rankings metric=rental rent.gpu=A40 hourly_price=0.1", ["your quote", "$0.10"]),
        ("rankings metric=energy condition=new", ["Draw", "$316,783 for 8"]),
        (
            "memory model=llama-3.1-70b precision=4 task=llm_generation",
            ["2 × RTX 3090", "kv cache", "Tokens/s"],
        ),
        ("power-limit buy.gpu=3090 gpu_count=4 circuit_w=1440", ["4 × 276 W", "3 × 350 W", "!1,695 W"]),
        ("power-limit buy.gpu=A40 power_limit_w=999", ["yours", "No price is known"]),
        ("power-limit mixed_gpus=4090:1,3090:2", ["For one job", "2 × RTX 3090: 350 W"]),
    ],
)
def test_an_answer_as_tables(line, shown):
    result = run(line)
    assert result.exit_code == 0, result.output
    for text in shown:
        assert text in result.output


@pytest.mark.parametrize("name", ["rankings", "memory", "power-limit"])
def test_json_is_the_python_functions_answer(name):
    expected = getattr(costcalc, name.replace("-", "_"))({"workload": {"parameters_b": 1}})
    assert json.loads(run(f"{name} parameters_b=1 --json").output) == expected


def test_a_refusal_exits_with_2_and_the_remedy():
    result = run("power-limit buy.gpu=3090 power_limit_w=50")
    assert (result.exit_code, "100 to 350 W" in result.output) == (2, True)
