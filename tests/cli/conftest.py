import signal
import sys
from subprocess import CompletedProcess

import pytest

from evisift_cli.main import main


@pytest.fixture
def signals_restored():
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture
def run_main(monkeypatch, capsys, signals_restored):
    """Runs the real entry point in this process, which saves the seconds that a new one spends on imports."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["evisift", *map(str, arguments)])
        monkeypatch.setattr(sys, "excepthook", sys.excepthook)
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        (stdout, stderr), code = capsys.readouterr(), ended.value.code
        # Python prints an exit code that is a message, and exits with 1.
        if isinstance(code, str):
            stderr, code = stderr + code, 1
        assert code == status, stdout + stderr
        return CompletedProcess(arguments, code, stdout, stderr)

    return run
