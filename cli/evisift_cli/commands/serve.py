"""`evisift serve`."""

import os
import signal
from typing import Annotated

import typer

from evisift.internal.runtime.rpc.server import address
from evisift_cli.doctor.settings import misspelt_settings
from evisift_cli.example import add_example
from evisift_cli.launcher.child import reachable_host
from evisift_cli.launcher.system import LOOPBACK, System
from evisift_cli.store_access import DEFAULT_DATA_DIR, DataDirOption
from evisift_cli.terminal import say


def command(
    port: Annotated[int, typer.Option(min=1, max=65535, envvar="EVISIFT_PORT", help="The gRPC port.")] = 50051,
    http_port: Annotated[
        int, typer.Option(min=1, max=65535, envvar="EVISIFT_HTTP_PORT", help="The port for JSON and the console.")
    ] = 8080,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    host: Annotated[
        str, typer.Option(envvar="EVISIFT_HOST", help="The address to listen on. Any but loopback needs API keys.")
    ] = LOOPBACK,
    example: Annotated[bool, typer.Option("--example", help="Add a small made-up review to try.")] = False,
) -> None:
    """Run the gateway, the ranker, the learner and the embedder on this machine, until Ctrl-C."""
    for warning in misspelt_settings():
        say(warning)
    system = System(host, port, http_port, data_dir)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: system.stopping.set())
    try:
        session = add_example(data_dir) if example else ""
        system.start()
        if not system.stopping.is_set():
            _say_how_to_call(reachable_host(host), port, http_port, session)
        system.supervise()
    finally:
        system.stop()


def _say_how_to_call(host: str, port: int, http_port: int, session: str) -> None:
    url = f"{'https' if os.environ.get('EVISIFT_TLS_CERT') else 'http'}://{address(host, http_port)}"
    method, body = (
        ("NextRecords", f'{{"session": "{session}", "reviewer": "me"}}') if session else ("ListSessions", "{}")
    )
    say(
        "evisift is ready. Ctrl-C stops it.\n\n"
        f"  Console  {url}/\n"
        f"  gRPC     {address(host, port)}\n\n"
        f"{'Ask for the best record of the made-up example review' if session else 'List the sessions'}:\n\n"
        f"  curl {url}/evisift.v1.ScreeningService/{method} \\\n"
        f"    -H 'content-type: application/json' -d '{body}'\n"
    )
