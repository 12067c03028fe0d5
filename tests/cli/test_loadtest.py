"""The command, run as an operator runs it."""

import json
import signal
import socket
import subprocess

import pytest
import trustme

from evisift import Record, Session
from evisift_cli.loadtest import interrupts
from tests.support.gateway import RunningGateway
from tests.support.processes import EVISIFT, eventually, evisift

SMALL = ["--preset", "words", "--records", 200, "--reviewers", 4, "--think-time", 0.1, "--duration", 1]
KEY = "a-made-up-key-of-more-than-32-characters"


@pytest.fixture
def gateway(tmp_path):
    with RunningGateway(f"sqlite:///{tmp_path}/store.db") as running:
        yield running


def test_starts_its_own_system_and_leaves_the_operators_store_alone(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    env = {"EVISIFT_DATABASE_URL": f"sqlite:///{tmp_path}/real.db", "EVISIFT_FIRST_KEY": KEY, "TMPDIR": str(scratch)}
    report = json.loads(evisift("loadtest", *SMALL, "--votes", 20, "--json", env=env).stdout)

    assert (report["passed"], report["errors"], report["lost_votes"]) == (True, 0, 0)
    assert report["peak_memory_mb"] > 100
    for figures in report["latency_ms"].values():
        assert 0 < figures["p50"] <= figures["p95"] <= figures["p99"] <= figures["max"]
    assert not (tmp_path / "real.db").exists()
    assert not list(scratch.glob("evisift-loadtest-*"))


def test_a_missed_threshold_sets_the_status_and_other_sessions_are_untouched(gateway, tmp_path, run_main):
    with gateway.client() as client:
        name = client.create_session(Session(question="Made up?", display_name="evisift loadtest")).name
        client.add_records(name, [Record(record_id="1", title="A made-up title")])
        before = list(client.list_sessions())
        flags = "--address", gateway.address, "--max-p99-ms", 0.001, "--plot", tmp_path / "latency.png"
        done = run_main("loadtest", *SMALL, *flags, status=3)
        assert list(client.list_sessions()) == before

    assert "past --max-p99-ms 0.001" in done.stdout
    assert (tmp_path / "latency.png").read_bytes().startswith(b"\x89PNG")


def test_uses_tls_and_the_key_with_a_file_of_records(tmp_path, run_main, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "server.pem")
    (file := tmp_path / "made-up.csv").write_text("title,label\n" + "".join(f"Trial {n},{n % 2}\n" for n in range(6)))
    with RunningGateway(f"sqlite:///{tmp_path}/store.db", tls_cert=pem, tls_key=pem, first_key=KEY) as gateway:
        flags = ["loadtest", "--address", gateway.address, "--tls-ca", tmp_path / "ca.pem", "--file", file, "--json"]
        flags += ["--think-time", 0, "--duration", 100]
        monkeypatch.setenv("EVISIFT_API_KEY", KEY)
        report = json.loads(run_main(*flags).stdout)
        monkeypatch.setenv("EVISIFT_API_KEY", "")
        refused = run_main(*flags, status=1)

    # Each of two sessions has six records, and three exclusions that are read again.
    assert (report["votes"], report["reviewers_out_of_records"], report["peak_memory_mb"]) == (18, 8, None)
    assert refused.stdout == ""
    assert "EVISIFT_API_KEY" in refused.stderr


def test_deletes_its_sessions_when_it_is_terminated(gateway):
    command = [EVISIFT, "loadtest", *map(str, SMALL), "--address", gateway.address, "--duration", "600"]
    with gateway.client() as client, subprocess.Popen(command) as process:
        eventually(lambda: any(list(client.list_votes(each.name)) for each in client.list_sessions()))
        process.send_signal(signal.SIGTERM)
        assert process.wait(60) != 0
        assert not list(client.list_sessions())


@pytest.mark.usefixtures("signals_restored")
def test_neither_a_hangup_under_nohup_nor_a_hasty_second_signal_interrupts(monkeypatch):
    def ends(number):
        try:
            signal.raise_signal(number)
        except KeyboardInterrupt:
            return True
        return False

    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    interrupts.end_cleanly_on_signals()
    sent = signal.SIGHUP, signal.SIGINT, signal.SIGINT, signal.SIGTERM
    assert [ends(number) for number in sent] == [False, True, False, False]
    monkeypatch.setattr(interrupts, "_CLEANING_SECONDS", 0)
    assert ends(signal.SIGINT)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--votes", 1000], "leaves none of the 1,000 records"),
        (["--open-loop", "--think-time", 0], "needs a --think-time"),
        (["--max-p99-ms", "nan"], "--max-p99-ms"),
        (["--plot", "latency.txt"], "must end in"),
        (["--tls"], "Name it with --address"),
        (["--preset", "word"], "Unknown preset"),
        (["--ramp"], "needs --max-p99-ms"),
        (["--max-reviewers", 4], "past --max-reviewers"),
        (["--add-every", "nan"], "--add-every"),
    ],
)
def test_names_what_is_wrong(run_main, flags, cause):
    assert cause in run_main("loadtest", *flags, status=2).stderr


def test_a_preset_that_the_gateway_lacks_is_a_wrong_flag(gateway, run_main):
    done = run_main("loadtest", "--address", gateway.address, "--preset", "word", "--records", 10, status=2)
    assert "Unknown preset 'word'" in done.stderr


def test_a_gateway_that_is_not_there_is_named_as_such(run_main):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = run_main("loadtest", "--address", f"127.0.0.1:{closed.getsockname()[1]}", "--timeout", 0.3, status=1)
    assert "could not be set up" in done.stderr
