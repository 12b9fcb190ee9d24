"""A ranking and a memory answer as tables."""

from costcalc.commands.showing import (
    money_cell,
    say,
    show_filled,
    show_table,
)
from costcalc.inputs import wording
from costcalc.inputs.notes import Json

_MOST_NAMED = 3  # of the cards left out for one reason

_SETUPS_SHOWN = 4  # of each count


def _tokens(setup: Json) -> str:
    return f"{setup['tokens_per_s']:,.0f}" if setup["tokens_per_s"] else ""


def _card_row(answer: Json, item: Json) -> dict[str, str]:
    buy, metric = item["buy"], answer["metric"]
    row = {
        "GPU": wording.gpus(item["gpu_count"], item["gpu_name"]),
        "GB": f"{item['vram_gb']:g}",
        "Speed": "~" * (item["speed_basis"] == "estimated") + f"{item['relative_speed']:.2f}",
        "Tokens/s": _tokens(item),
    }
    if metric == "rental":
        row |= {
            "An hour": money_cell(answer, item["price"], 2),
            "From": item["rent"]["provider"] or "your quote",
        }
    else:
        row["Price"] = money_cell(answer, item["price"]) + " used" * (buy["condition"] == "used")
        if item["price"] is not None and buy["gpu_count"] > item["gpu_count"]:
            row["Price"] += f" for {buy['gpu_count']:,}"
        row["Owning"] = money_cell(answer, buy["owning_total"]) if metric == "ownership" else ""
        rents = metric == "ownership" and buy["overflow_total"]
        row["Rented too"] = money_cell(answer, buy["overflow_total"]) if rents else ""
        row["Draw"] = f"{buy['gpu_draw_w']:,.0f} W" if metric == "energy" else ""
    return row | {"Score": f"{item['share_of_best']:.0%}"}


def _checklist(item: Json) -> str:
    check = item["checklist"]
    facts = (
        check["power_supply_w"] and f"a supply of {check['power_supply_w']:,} W",
        check["slot_width"] and wording.counted(check["slot_width"], "slot") + " a card",
        check["compute_capability"] and f"compute capability {check['compute_capability']:.1f}",
        "/".join(check["precisions"]),
        f"NVLink: {check['nvlink'] or 'unknown'}",
    )
    return f"For the {item['gpu_name']}, check: {', '.join(filter(None, facts))}."


def show_rankings(answer: Json) -> None:
    show_filled([_card_row(answer, item) for item in answer["items"]])
    say(f"Score: {answer['score_unit']}, against the best. ~ marks an estimated speed.", "dim")
    if answer["metric"] != "rental":
        say(_checklist(answer["items"][0]))
    for reason in dict.fromkeys(card["reason"] for card in answer["left_out"]):
        cards = [card["gpu"] for card in answer["left_out"] if card["reason"] == reason]
        names = f" ({', '.join(cards)})" * (len(cards) <= _MOST_NAMED)
        say(f"{wording.counted(len(cards), 'card')} left out{names}. {reason}", "dim")


def show_memory(answer: Json) -> None:
    parts = [(name.replace("_", " "), f"{gb:,.1f}") for name, gb in answer["parts"].items() if gb]
    show_table(("Part", "GB"), [*parts, ("total", f"{answer['required_gb']:,.1f}")])
    by_count: dict[int, list[Json]] = {}
    for setup in answer["setups"]:
        by_count.setdefault(setup["gpu_count"], []).append(setup)
    shown = [setup for setups in by_count.values() for setup in setups[:_SETUPS_SHOWN]]
    show_filled(
        [
            {
                "Setup": wording.gpus(setup["gpu_count"], setup["gpu_name"]),
                "GB on each": "close: " * setup["close_fit"]
                + f"{setup['per_gpu_gb']:.1f} of {setup['vram_gb']:g}",
                "Tokens/s": _tokens(setup),
                "Price": money_cell(answer, setup["price"]) + " used" * (setup["condition"] == "used"),
                "An hour": money_cell(answer, setup["hourly_price"], 2),
            }
            for setup in shown
        ]
    )
    if more := len(answer["setups"]) - len(shown):
        say(f"--json lists {wording.counted(more, 'more setup')}.", "dim")


def show_throughput(answer: Json) -> None:
    rows = [
        {
            "In flight": f"{point['batch_size']:,}",
            "Output tokens a second": f"{point['output_tokens_per_s']:,.0f}",
            "For each user": f"{point['tokens_per_s_per_user']:,.1f}",
            "Requests a second": f"{point['requests_per_s']:,.2f}",
        }
        for point in answer["curve"] or ()
    ]
    if rows:
        show_filled(rows, text_columns=0)
    say(answer["basis"])
