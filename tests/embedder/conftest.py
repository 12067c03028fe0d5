import pytest

from evisift_embedder.main import build_embedder
from evisift_embedder.settings import EmbedderSettings


@pytest.fixture(scope="session")
def model_dir(tmp_path_factory):
    """Not the user's own folder, whose exports may have been made by older code."""
    return tmp_path_factory.mktemp("encoders")


@pytest.fixture
def new_embedder(model_dir, tmp_path):
    """Builds embedders that share one vector cache, as successive runs of a server do."""

    def build(**overrides):
        settings = {"model_dir": model_dir, "data_dir": tmp_path, "device": "cpu", "embedding_niceness": 0}
        return build_embedder(EmbedderSettings(**settings | overrides))

    return build
