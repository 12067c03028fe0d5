import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.ports import free_port
from tests.support.processes import eventually, evisift, is_open
from tests.support.screening import screen
from tests.support.served import Served, is_alive


def test_serve_starts_the_example_without_its_encoder_restarts_services_and_stops_cleanly(tmp_path):
    no_models = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub"), "EVISIFT_MODEL_DIR": str(tmp_path / "cache")}
    with Served(tmp_path / "data", "--example", env=no_models) as served:
        client = served.client()
        [example] = client.list_sessions()
        printed = eventually(lambda: served.output().partition("  curl ")[2].partition("\n\n")[0])
        assert f"{served.url}/\n" in served.output()
        assert "example-" in subprocess.run(f"curl --fail {printed}", shell=True, capture_output=True, text=True).stdout
        assert "minilm" in eventually(lambda: client.get_progress(example.name).embedding.problem)
        assert "minilm" in served.output()

        first = served.services()
        assert sorted(first) == ["embedder", "gateway", "learner", "ranker"]
        # They hold no port, so no other program can take one from them.
        internal = [first[name] for name in ("embedder", "learner", "ranker")]
        assert [each for process in internal for each in process.net_connections() if each.status == "LISTEN"] == []
        sockets = Path(first["ranker"].environ()["EVISIFT_SOCKET"]).parent
        assert sockets.stat().st_mode & 0o777 == 0o700
        for process in first.values():
            process.kill()
        eventually(
            lambda: client.withdraw_votes(example.name, "ana") and not client.next_records(example.name, "ana").stale
        )
        assert len(screen(client, example.name, "ana", bool, batch=60)) == example.record_count - 1
        second = eventually(lambda: len(served.services()) == 4 and served.services())
    assert served.process.returncode == 0
    assert not any(map(is_alive, second.values()))
    assert "Traceback" not in served.output()
    assert not sockets.exists()


def test_killing_serve_leaves_no_orphan(tmp_path):
    # Too long to hold a socket.
    (deep := tmp_path / ("deep" * 30)).mkdir()
    served = Served(tmp_path, env={"TMPDIR": str(deep)})
    services = served.services().values()
    sockets = Path(served.services()["ranker"].environ()["EVISIFT_SOCKET"]).parent
    served.process.kill()
    served.process.wait()
    assert len(services) == 4
    eventually(lambda: not any(map(is_alive, services)), seconds=20)
    eventually(lambda: not is_open(served.port), seconds=20)
    assert not sockets.exists()


@pytest.mark.parametrize("flag", ["--port", "--http-port"])
def test_a_taken_port_is_refused(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        ports = {"--port": free_port(), "--http-port": free_port(), flag: taken.getsockname()[1]}
        done = evisift("serve", "--data-dir", tmp_path, *(part for pair in ports.items() for part in pair), check=False)
    assert done.returncode == 1
    assert f"Port {ports[flag]} is already in use. Choose another with {flag}." in done.stderr


def test_a_wrong_setting_is_named():
    done = evisift("service", "gateway", check=False, env={"EVISIFT_HTTP_PORT": "eighty"})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "EVISIFT_HTTP_PORT" in done.stderr
