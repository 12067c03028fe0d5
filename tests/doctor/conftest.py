import json
import os

import pytest

from evisift_cli.main import main


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs evisift in this process, where a traceback fails the test. Returns what it exits with, and prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("evisift.internal.runtime.telemetry.configure", lambda *_: None)

    def run(*arguments, **settings):
        with monkeypatch.context() as patch:
            for name in [name for name in os.environ if name.startswith("EVISIFT_")]:
                patch.delenv(name)
            # A list of no encoders, unless the test is about them.
            for name, value in {"encoders": ",", "device": "cpu", **settings}.items():
                patch.setenv(f"EVISIFT_{name.upper()}", str(value))
            patch.setattr("sys.argv", ["evisift", *map(str, arguments)])
            with pytest.raises(SystemExit) as ended:
                main()
        return ended.value.code, capsys.readouterr().out

    return run


@pytest.fixture
def doctor(command):
    """The details of the checks that failed, and of all of them."""

    def run(*flags, **settings):
        status, output = command("doctor", "--json", *flags, **settings)
        checks = json.loads(output)["checks"]
        assert all(set(check) == {"name", "ok", "detail"} and "\n" not in check["detail"] for check in checks)
        assert "hunter" not in output
        assert "could not be checked" not in output
        failed = {check["name"]: check["detail"] for check in checks if not check["ok"]}
        assert status == int(bool(failed))
        return failed, {check["name"]: check["detail"] for check in checks}

    return run
