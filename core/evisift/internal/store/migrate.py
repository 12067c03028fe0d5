"""Bringing a store's schema up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock

from evisift.internal.errors import PreconditionError
from evisift.internal.store.database import Database

# Any number does, as long as every release uses the same one.
_POSTGRES_LOCK = 0x65766973


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """Apply the missing migrations in one transaction. Of several callers at once, one works and the rest wait."""
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{database.file}.lock"):
            database.pragma("journal_mode = WAL")
    config = alembic_config()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with database.write() as connection:
        if not database.file:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
        current = MigrationContext.configure(connection).get_current_revision()
        if current is not None and current not in known:
            raise PreconditionError(f"The store has schema {current}, from a newer evisift. Upgrade evisift.")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
