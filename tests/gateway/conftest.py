"""Every test that takes `gateway` or `client` runs on SQLite and PostgreSQL, unless it is marked `one_store`."""

import pytest

from tests.support.gateway import RunningGateway
from tests.support.screening import made_up, new_session


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_store(request, tmp_path_factory):
    """Makes an empty store and returns its URL."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('store') / 'evisift.db'}"


@pytest.fixture(scope="session")
def gateway(new_store):
    with RunningGateway(new_store()) as running:
        yield running


@pytest.fixture
def client(gateway):
    with gateway.client() as connected:
        yield connected


@pytest.fixture
def session(client):
    return new_session(client, made_up(12))


@pytest.fixture
def dual(client):
    return new_session(client, made_up(12), votes_per_record=2)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'evisift.db'}"
