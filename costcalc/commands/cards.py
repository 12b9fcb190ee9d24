"""`costcalc rankings`, `memory`, `power-limit` and `upgrade`."""

import click

from costcalc.commands.asking import Asking, asking


@click.command()
@asking
def rankings(given: Asking) -> None:
    """Which GPU gives the most for the money?

    \b
    costcalc rankings task=inference precision=8 min_vram_gb=16 budget=1500
    costcalc rankings metric=ownership gpu_prices=4090:1800,3090:700
    """
    from costcalc.api.rankings import RANKINGS
    from costcalc.commands.cards_output import show_rankings

    given.print(RANKINGS.answer(given.read(RANKINGS.form)), show_rankings)


@click.command()
@asking
def memory(given: Asking) -> None:
    """How much GPU memory does a model need, and what holds it?

    \b
    costcalc memory model=llama-3.1-70b task=llm_generation precision=4
    costcalc memory parameters_b=13 method=lora
    """
    from costcalc.api.memory import MEMORY
    from costcalc.commands.cards_output import show_memory

    given.print(MEMORY.answer(given.read(MEMORY.form)), show_memory)


@click.command("power-limit")
@asking
def power_limit(given: Asking) -> None:
    """What does a power limit cost and save, and what fits a circuit?

    \b
    costcalc power-limit buy.gpu=3090 gpu_count=4 circuit_w=1440
    costcalc power-limit mixed_gpus=4090:1,3090:2 circuit_w=1200
    """
    from costcalc.api.power_limit import POWER_LIMIT
    from costcalc.commands.power_output import show_power_limit

    given.print(POWER_LIMIT.answer(given.read(POWER_LIMIT.form)), show_power_limit)


@click.command()
@asking
def upgrade(given: Asking) -> None:
    """Keep the GPU that you have, or replace it?

    \b
    costcalc upgrade owned_gpu=3090 sale_price=900 hours_per_day=12
    costcalc upgrade owned_gpu=3060 sale_price=200 reference_gpu=4090 utilization=0.5
    """
    from costcalc.api.upgrade import UPGRADE
    from costcalc.commands.upgrade_output import show_upgrade

    given.print(UPGRADE.answer(given.read(UPGRADE.form)), show_upgrade)
