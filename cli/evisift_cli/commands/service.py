"""`evisift service`."""

from importlib import import_module
from typing import Annotated, Literal

import typer

from evisift_cli.launcher.child import exit_with_parent


def command(
    name: Annotated[Literal["gateway", "ranker", "learner", "embedder"], typer.Argument(help="The service to run.")],
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
) -> None:
    """Run one service, configured from EVISIFT_* environment variables."""
    if supervised:
        exit_with_parent()
    import_module(f"evisift_{name}.main").main()
