import os
import sys

from tests.support.processes import run


def test_onnx_runtime_keeps_no_device_id(tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    folders = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    run(sys.executable, "-c", "import evisift_embedder.sessions", env=env | folders)
    assert [*tmp_path.rglob("*")] == []
