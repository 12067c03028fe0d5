import sys

import pytest

from tests.deploy.chart import SERVICES
from tests.deploy.cluster import Cluster
from tests.deploy.collector import Collector


@pytest.fixture(scope="package")
def collector():
    server = Collector()
    yield server
    server.stop()


@pytest.fixture(scope="package")
def running_chart(postgres, collector, tmp_path_factory):
    """Two replicas of each service, with TLS between them. The learners' addresses include a third that is absent."""
    if sys.platform != "linux":
        pytest.skip("each pod takes a loopback address of its own, which needs Linux")
    values = {
        **{service: {"env": [{"name": "OTEL_BSP_SCHEDULE_DELAY", "value": "500"}]} for service in SERVICES},
        "tls": {"internalSecret": "tls"},
        "shutdown": {"drainSeconds": 1},
        "logLevel": "DEBUG",
        "otlpEndpoint": collector.endpoint,
    }
    values["learner"]["autoscaling"] = {"enabled": True, "maxReplicas": 3}
    with Cluster(tmp_path_factory.mktemp("cluster"), postgres.new_database(), values) as cluster:
        yield cluster


@pytest.fixture
def cluster(running_chart):
    running_chart.start_the_stopped()
    return running_chart


@pytest.fixture
def client(cluster):
    with cluster.client() as connected:
        yield connected
