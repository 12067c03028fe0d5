"""Opening the store from the command line."""

from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.settings import StoreSettings
from evisift.internal.store.database import Database
from evisift.internal.store.migrate import migrate

DataDirOption = Annotated[
    Path,
    typer.Option(
        envvar="EVISIFT_DATA_DIR", help="Holds the vector cache and, without EVISIFT_DATABASE_URL, the store."
    ),
]
DEFAULT_DATA_DIR: Path = StoreSettings.model_fields["data_dir"].default


def open_store(data_dir: Path) -> Database:
    """The store, created or brought up to date as needed."""
    database = Database(StoreSettings(data_dir=data_dir).store_url())
    migrate(database)
    return database
