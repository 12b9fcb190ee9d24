"""`costcalc prices refresh`: read the public price feeds into a new snapshot."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from pricing.refresh import FeedReport, Progress, RefreshReport


@click.command()
@click.option("--feed", "names", multiple=True, metavar="NAME", help="Read only this feed. Repeatable.")
@click.option(
    "--url",
    "addresses",
    multiple=True,
    metavar="NAME=BASE_URL",
    help="Read a feed from a mirror: BASE_URL replaces its scheme and host. Repeatable.",
)
@click.option(
    "--accept",
    "accepted",
    multiple=True,
    metavar="NAME",
    help="Believe this feed although it has far fewer rows or very different prices. Repeatable.",
)
def refresh(names: tuple[str, ...], addresses: tuple[str, ...], accepted: tuple[str, ...]) -> None:
    """Fetch today's cloud prices, electricity prices and exchange rates.

    The feeds are aws, azure, oci, runpod, vast, skypilot (gcp, nebius, verda), gpurentalprices, eurostat
    and ecb; with LAMBDA_API_KEY set, lambda; with EIA_API_KEY set, eia. A feed that fails keeps its last
    good prices, the others still update, and the exit status is 1.
    """
    import pricing.refresh
    from pricing.feeds.registry import chosen_feeds

    feeds = chosen_feeds([_feed(name, "--feed") for name in names], dict(map(_address, addresses)))
    accept = [_feed(name, "--accept") for name in accepted]
    with writing_snapshot(), _progress() as progress:
        report = pricing.refresh.refresh(feeds, accept=accept, progress=progress)
    _show(report)
    if report.failed:
        raise click.ClickException(_failure_message(report.failed))


@contextlib.contextmanager
def writing_snapshot() -> Iterator[None]:
    from pricing.snapshots import SnapshotError

    try:
        yield
    except SnapshotError as error:
        raise click.ClickException(str(error)) from error


def _feed(name: str, option: str) -> str:
    from pricing.feeds.registry import feed_name
    from pricing.names import UnknownName
    from pricing.snapshots import load_catalog

    try:
        return feed_name(load_catalog(), name)
    except UnknownName as error:
        raise click.BadParameter(str(error), param_hint=option) from error


def _address(setting: str) -> tuple[str, str]:
    from pricing.feeds.http import origin_of

    name, _, url = (part.strip() for part in setting.partition("="))
    try:
        origin_of(url)
        is_base = not set(url) & set("?#@ ")
    except ValueError:
        is_base = False
    if not is_base:  # It is not repeated in the message, since it may hold a password or key.
        raise click.BadParameter(
            "Write NAME=BASE_URL, such as azure=http://127.0.0.1:8080, with no query or password.",
            param_hint="--url",
        )
    return _feed(name, "--url"), url


@contextlib.contextmanager
def _progress() -> Iterator["Progress"]:
    """A live line for each feed on a terminal; in a log, a line for each event but the pages."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}"),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[event]}", markup=False),
    )
    live = bars.Progress(*columns, console=console, transient=True)
    tasks: dict[str, bars.TaskID] = {}

    def show(name: str, event: str, ended: bool) -> None:
        if name not in tasks:
            tasks[name] = live.add_task(name, total=1, event=event)
        live.update(tasks[name], event=event, completed=ended)

    def log(name: str, event: str, ended: bool) -> None:
        if not event.startswith("page "):
            click.echo(_line(name, event), err=True)

    if console.is_interactive:
        with live:
            yield show
    else:
        yield log


def _line(feed: str, message: str) -> str:
    """A message may start with a provider, which is mostly the feed's own name."""
    return f"{feed}: {message.removeprefix(f'{feed} ').removeprefix(f'{feed}: ')}"


def _cells(feed: "FeedReport") -> list[str]:
    from statistics import median

    found = feed.findings
    changed = len(found.changes)
    counts = (found.added, found.accepted - found.added - changed, changed, found.removed, found.held)
    move = f"{median(found.changes):+.1%}" if changed else ""
    return [feed.name, feed.status, *(f"{count:,}" for count in counts), move, str(feed.date or "")]


def _show(report: "RefreshReport") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    for feed in report.feeds:
        for note in feed.findings.notes:
            click.echo(_line(feed.name, note))
    click.echo()
    figures = ("new", "same", "changed", "removed", "left out", "change")
    counts = (Column(name, justify="right") for name in figures)
    table = Table("feed", "status", *counts, "prices of", box=None, pad_edge=False)
    for feed in report.feeds:
        table.add_row(*_cells(feed))
    Console(width=120).print(table)  # A narrow terminal should wrap lines, not cut figures short.
    state = "still" if report.catalog.id == report.previous_id else "now"
    click.echo(f"\nThe catalog is {state} {report.catalog.id}.")
    if report.date_held_back:
        click.echo("Its date lags because most clouds' prices are old. Refresh the other feeds too.")


def _failure_message(failed: list["FeedReport"]) -> str:
    names = ", ".join(feed.name + " (in part)" * (feed.status == "partial") for feed in failed)
    lines = [f"Could not refresh {names}. The last good prices stay."]
    for feed in failed:
        lines += [f"  {_line(feed.name, why)}." for why in feed.findings.failures]
        if any("implausibl" in why for why in feed.findings.failures):
            lines.append(f"  If that reply is right, run again with --accept {feed.name}.")
    return "\n".join(lines)
