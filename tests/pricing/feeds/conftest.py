import dataclasses
import time
import types

import pytest
from click.testing import CliRunner

import pricing.feeds.http
import pricing.refresh
from costcalc.commands.prices import prices
from pricing.snapshots import Update, publish
from tests.pricing.feeds.replies import KEYS, OLD, OLD_TABLES, TODAY
from tests.pricing.feeds.stand_in import StandIn


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers = []

    def start(*replies):
        servers.append(StandIn(*replies))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def pauses(monkeypatch):
    """The client's pauses, in seconds. They move its clock on instead of being waited out."""
    taken = []
    clock = types.SimpleNamespace(
        sleep=lambda seconds: seconds and taken.append(seconds),
        monotonic=lambda: time.monotonic() + sum(taken),
    )
    monkeypatch.setattr(pricing.feeds.http, "time", clock)
    return taken


@pytest.fixture
def limit(monkeypatch):
    def change(**limits):
        monkeypatch.setattr(pricing.refresh, "LIMITS", dataclasses.replace(pricing.refresh.LIMITS, **limits))

    return change


@pytest.fixture
def before():
    return publish(lambda newest: Update(OLD_TABLES, OLD))


@pytest.fixture
def refresh(before, serve, pauses, monkeypatch):
    """Run the command. Each keyword names a feed and its stand-in or reply, so no real feed is called."""
    for name, key in KEYS.items():
        monkeypatch.setenv(name, key)
    monkeypatch.setenv("EBAY_SITES", "US")

    def run(*options, today=TODAY, **feeds):
        assert feeds
        monkeypatch.setattr(pricing.refresh, "_today", lambda: today)
        for name, reply in feeds.items():
            server = reply if isinstance(reply, StandIn) else serve(reply)
            options += ("--feed", name, "--url", f"{name}={server.url}")
        return CliRunner().invoke(prices, ["refresh", *options], catch_exceptions=False)

    return run
