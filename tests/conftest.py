import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# So that the workers end together.
SLOWEST_FIRST = "gateway", "embedder", "deploy", "console", "stopping", "cli", "system"


def folder_of(item):
    return item.path.relative_to(Path(__file__).parent).parts[0]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests share servers and exports, so one worker runs them all. In system/ each file has its own."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.stem if folder_of(item) == "system" else folder_of(item)))
    items.sort(key=lambda item: (*SLOWEST_FIRST, folder_of(item)).index(folder_of(item)))


def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold the time of packing, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session", autouse=True)
def model_dir(tmp_path_factory, worker_id):
    """Every worker and child process shares one folder, so each encoder is exported once a run, by today's code."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "encoders"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVISIFT_MODEL_DIR", str(folder))
        yield folder


@pytest.fixture(scope="session")
def real_data():
    """The folder of real reviews, exports, duplicate sets and CLEF runs."""
    folder = os.environ.get("EVISIFT_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("EVISIFT_TEST_DATA does not name a folder of real data, which publishers' rights keep out of git")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()
