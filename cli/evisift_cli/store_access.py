"""Opening the store from the command line."""

from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.runtime.settings import StoreSettings
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import is_up_to_date, migrate
from evisift_cli.doctor.disk import require_writable
from evisift_cli.terminal import say

DataDirOption = Annotated[
    Path,
    typer.Option(
        envvar="EVISIFT_DATA_DIR", help="Holds the vector cache and, without EVISIFT_DATABASE_URL, the store."
    ),
]
DEFAULT_DATA_DIR: Path = StoreSettings.model_fields["data_dir"].default


def open_store(data_dir: Path, *, create: bool = True, writing: bool = True) -> Database:
    """The store, brought up to date."""
    settings = StoreSettings(data_dir=data_dir)
    database = Database(settings.store_url())
    if database.file and not database.file.exists():
        if not create:
            raise NotFoundError(f"There is no store at {database.file}. Give --data-dir the server's data folder.")
        require_writable(database.file.parent, "EVISIFT_DATABASE_URL" if settings.database_url else "EVISIFT_DATA_DIR")
        say(f"Creating a new store at {database.file.resolve()}.")
    if writing or not is_up_to_date(database):
        migrate(database)
    return database
