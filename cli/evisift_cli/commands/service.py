"""`evisift service`."""

from enum import StrEnum
from importlib import import_module
from typing import Annotated

import typer

from evisift_cli.launcher.child import exit_with_parent


class Service(StrEnum):
    GATEWAY = "gateway"
    RANKER = "ranker"
    LEARNER = "learner"
    EMBEDDER = "embedder"


def command(
    name: Annotated[Service, typer.Argument(help="The service to run.")],
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
) -> None:
    """Run one service, configured from EVISIFT_* environment variables."""
    if supervised:
        exit_with_parent()
    import_module(f"evisift_{name}.main").main()
