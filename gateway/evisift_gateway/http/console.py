"""The console's files."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

_FILES = Path(__file__).parent.parent / "console"


def console_app() -> ASGIApp:
    return Starlette(routes=[Mount("/", StaticFiles(directory=_FILES, html=True, check_dir=False))])
