import pytest

from tests.support.gateway import RunningGateway
from tests.support.stops import noisy_review


@pytest.fixture(scope="package")
def gateway(tmp_path_factory):
    with RunningGateway(f"sqlite:///{tmp_path_factory.mktemp('store') / 'evisift.db'}") as running:
        yield running


@pytest.fixture
def client(gateway):
    with gateway.client() as connected:
        yield connected


@pytest.fixture(scope="package")
def review():
    return noisy_review()
