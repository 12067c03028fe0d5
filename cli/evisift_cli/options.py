"""Options that belong to no one command."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version as installed_version
from typing import Annotated, Any

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


def panel(title: str) -> Callable[..., Any]:
    """Like `typer.Option`, for options that `--help` groups under this title."""
    return partial(typer.Option, rich_help_panel=title)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"evisift {installed_version('evisift')}")
        raise typer.Exit


def version_option(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
