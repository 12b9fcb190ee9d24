import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from costcalc.web.app import create_app
from pricing.catalog import bundled_catalog
from tests.servers import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test sees the developer's snapshots, token or keys."""
    for name in list(os.environ):
        if name.startswith(("COSTCALC_", "EBAY_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COSTCALC_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def catalog():
    return bundled_catalog()


@pytest.fixture(autouse=True)
def _frozen_day(monkeypatch):
    """Answers warn of an old catalog, so tests live on the day of the bundled one."""
    monkeypatch.setattr("costcalc.inputs.asked.today", lambda: bundled_catalog().date)


@pytest.fixture(scope="session")
def app():
    return create_app()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """The base URL of a real `costcalc serve`, with no token."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server.url


def pytest_collection_modifyitems(items):
    """Of tests that share an id, xdist runs one and reports no skip."""
    if shared := [name for name, count in Counter(item.nodeid for item in items).items() if count > 1]:
        raise pytest.UsageError(f"Give each test an id of its own: {shared}")
