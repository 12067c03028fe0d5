"""The doctor on SQLite, folders, settings and TLS files."""

import datetime
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from tests.support.ports import free_port
from tests.support.processes import run


def test_a_fresh_install_is_well_and_is_left_as_it_was(doctor, command, tmp_path):
    failed, found = doctor()
    assert (failed, "no store yet" in found["database"]) == ({}, True)
    status, output = command("doctor")
    assert (status, [line.partition(":")[0] for line in output.splitlines()]) == (0, [f"ok    {x}" for x in found])
    assert [*tmp_path.iterdir()] == []


def test_a_store_that_is_old_newer_or_damaged_is_named_and_not_touched(doctor, command, tmp_path):
    command("migrate")
    file = tmp_path / "evisift-data/evisift.db"
    assert "the newest" in doctor()[1]["schema"]
    for version, is_ok, says in (("0001", True, "evisift migrate"), ("9999", False, "Upgrade evisift")):
        with closing(sqlite3.connect(file, isolation_level=None)) as store:
            store.execute("UPDATE alembic_version SET version_num = ?", [version])
        before = file.read_bytes()
        failed, found = doctor()
        assert (not failed, says in found["schema"], file.read_bytes() == before) == (is_ok, True, True)
    file.write_text("not a database, " * 100)
    assert "Restore it from a backup" in doctor()[0]["database"]


def test_a_wrong_setting_or_folder_is_named(doctor, tmp_path, monkeypatch):
    assert "EVISIFT_BATCH_TOKENS" in doctor(batch_tokens="many")[0]["settings"]
    assert "postgresql://USER" in doctor(database_url="mysql://me:hunter2@localhost/db")[0]["database"]
    (tmp_path / "file").touch()
    assert "EVISIFT_DATA_DIR" in doctor("--data-dir", tmp_path / "file/data")[0]["data folder"]
    assert "set EVISIFT_DATABASE_URL" in doctor(database_url="sqlite:///file/store.db")[0]["database"]
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert "only 1 MiB left" in doctor()[0]["temporary folder"]


def test_a_settings_problem_is_in_plain_words(doctor):
    assert "at least 32 characters, not 7" in doctor(first_key="hunter2")[0]["settings"]
    assert doctor(tls_cert="a.crt")[0]["settings"].startswith("A setting is wrong. Set both")
    assert doctor(log_level="debug")[0] == {}


def test_a_file_in_place_of_a_folder_is_named_by_the_doctor_and_a_command(doctor, command, tmp_path):
    (tmp_path / "vectors").touch()
    assert "vectors: Not a directory" in doctor(data_dir=tmp_path)[0]["data folder"]
    assert command("migrate", data_dir=tmp_path / "vectors")[0].endswith("or set EVISIFT_DATA_DIR.")


@pytest.mark.parametrize(("left", "check"), [("vectors/v1", "data folder"), ("evisift.db.lock", "database")])
def test_what_another_user_left_in_the_data_folder_is_named(tmp_path, left, check):
    (tmp_path / "vectors").mkdir()
    (tmp_path / left).touch(0o444)
    # Root ignores modes.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    arguments = sys.executable, "-m", "evisift_cli", "doctor", "--data-dir", tmp_path
    done = run(*bound, *arguments, check=False, env={"EVISIFT_ENCODERS": ",", "EVISIFT_DEVICE": "cpu"})
    assert f"FAIL  {check}: This user cannot both read and write {tmp_path / left}." in done.stdout


def test_serve_names_a_misspelt_setting_and_metrics_ports_that_cannot_be(command, monkeypatch):
    said = []
    monkeypatch.setattr("evisift_cli.commands.serve.say", said.append)
    serve = "serve", "--port", (port := free_port()), "--http-port", free_port()
    for first in (port - 3, 65533):
        assert f"ports {first} to {first + 3}" in command(*serve, metrics_port=first, databse_url="hunter2")[0]
    assert set(said) == {"Nothing reads EVISIFT_DATABSE_URL. Did you mean EVISIFT_DATABASE_URL?"}


def test_a_misspelt_setting_is_named_and_the_other_checks_go_on(doctor, monkeypatch):
    for wrong, meant in (("databse_url", "DATABASE_URL"), ("db_url", "DATABASE_URL"), ("encoder", "ENCODERS")):
        failed, found = doctor(**{wrong: "hunter2"})
        assert failed == {"settings": f"Nothing reads EVISIFT_{wrong.upper()}. Did you mean EVISIFT_{meant}?"}
        assert "database" in found
    links = {"service_port": 1, "gateway_service_host": "a", "db_port": "tcp://a:1", "port_50051_tcp_port": 1}
    failed, found = doctor(**links, api_key="hunter2", cache_dir="cache", team="hunter2", devce="")
    assert (failed, found["settings"]) == ({}, "Each has a valid value. Nothing reads EVISIFT_TEAM.")
    monkeypatch.setenv("EVISFIT_DEVICE", "cuda")
    assert doctor()[0] == {"settings": "Nothing reads EVISFIT_DEVICE. Did you mean EVISIFT_DEVICE?"}


def test_an_address_needs_its_port(doctor):
    for wrong in ("a:1,b", "http://a:1", "a:1 b:2", ","):
        assert "EVISIFT_EMBEDDER_ADDRESSES must list" in doctor(embedder_addresses=wrong)[0]["settings"]
    assert doctor(ranker_addresses="a:1, [::1]:2,dns:///b:3,unix:/run/ranker")[0] == {}


def test_a_missing_model_and_a_missing_gpu_are_a_line_each(doctor, tmp_path):
    failed, _ = doctor(device="cuda", encoders=f"mine={tmp_path / 'absent'}", model_dir=tmp_path / "models")
    assert [*failed] == ["device", "encoder mine"]
    assert "[gpu] extra" in failed["device"]
    assert "is not a model's folder. It needs config.json" in failed["encoder mine"]
    assert "Unknown encoder 'minlm'" in doctor(encoders="minlm")[0]["encoders"]


@pytest.fixture
def files(tmp_path):
    authority, stranger = trustme.CA(), trustme.CA()
    yesterday = datetime.datetime.now() - datetime.timedelta(days=1)
    issued = {
        "good": authority.create_child_ca().issue_cert("*.ranker.svc", "127.0.0.1"),
        "old": authority.issue_cert("localhost", not_after=yesterday),
    }
    for name, each in issued.items():
        (tmp_path / f"{name}.crt").write_bytes(b"".join(pem.bytes() for pem in each.cert_chain_pems))
        each.private_key_pem.write_to_path(tmp_path / f"{name}.key")
    authority.cert_pem.write_to_path(tmp_path / "ca.crt")
    stranger.cert_pem.write_to_path(tmp_path / "stranger.crt")
    key = serialization.load_pem_private_key(issued["good"].private_key_pem.bytes(), None)
    lock = serialization.BestAvailableEncryption(b"hunter2")
    locked = key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, lock)
    (tmp_path / "locked.key").write_bytes(locked)


@pytest.mark.usefixtures("files")
def test_public_tls_files_are_tried(doctor):
    failed, found = doctor(tls_cert="good.crt", tls_key="good.key")
    assert (failed, "is for *.ranker.svc, 127.0.0.1, and lasts until" in found["tls"]) == ({}, True)
    for certificate, key, says in (
        ("old.crt", "old.key", "has expired. Renew it"),
        ("good.crt", "old.key", "not the private key"),
        ("good.key", "good.crt", "holds no certificate. It is a key, so the two may be swapped"),
        ("good.crt", "locked.key", "has a passphrase"),
        ("absent.crt", "good.key", "Cannot read absent.crt: No such file or directory. Give the path"),
    ):
        assert says in doctor(tls_cert=certificate, tls_key=key)[0]["tls"]


@pytest.mark.usefixtures("files")
def test_the_internal_certificate_needs_its_authority_and_every_replicas_name(doctor):
    good = {"internal_tls_cert": "good.crt", "internal_tls_key": "good.key", "internal_tls_ca": "ca.crt"}
    assert doctor(**good, ranker_addresses="a.ranker.svc:1,dns:///b.ranker.svc:1,127.0.0.1:2")[0] == {}
    assert "not valid for 'a.embedder.svc'" in doctor(**good, embedder_addresses="a.embedder.svc:1")[0]["internal tls"]
    assert "the authority that signed it" in doctor(**good | {"internal_tls_ca": "stranger.crt"})[0]["internal tls"]
