import pytest

from evisift_embedder.main import build_embedder
from evisift_embedder.settings import EmbedderSettings


@pytest.fixture
def new_embedder(tmp_path):
    """Builds embedders that share one vector cache, as successive runs of a server do."""

    def build(**overrides):
        settings = {"data_dir": tmp_path, "device": "cpu", "embedding_niceness": 0}
        return build_embedder(EmbedderSettings(**settings | overrides))

    return build
