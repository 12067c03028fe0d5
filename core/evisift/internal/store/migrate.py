"""Bringing a store's schema up to date."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, inspect

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.store.database import Database
from evisift.internal.store.failures import errors_for_operator
from evisift.internal.store.fitness import Rights, encoding_problem, read_only_problem
from evisift.internal.store.schema import metadata

# Any number does, as long as every release uses the same one.
_POSTGRES_LOCK = 0x65766973
_log = logging.getLogger(__name__)


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _not_ours(table: str) -> PreconditionError:
    return PreconditionError(
        f"The database has another application's table {table}. Give evisift a database or a schema of its own."
    )


def schema_versions(connection: Connection) -> tuple[str | None, str | None]:
    """The store's, which is None while it is empty, and this release's. A newer store is refused."""
    scripts = ScriptDirectory.from_config(alembic_config())
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None:
        names = inspect(connection).get_table_names(connection.dialect.default_schema_name)
        if taken := sorted(metadata.tables.keys() & names):
            raise _not_ours(taken[0])
    elif not current.isdigit():
        raise _not_ours("alembic_version")
    elif current not in {script.revision for script in scripts.walk_revisions()}:
        raise PreconditionError(f"The store has schema {current}, from a newer evisift. Upgrade evisift.")
    return current, scripts.get_current_head()


@errors_for_operator()
def is_up_to_date(database: Database) -> bool:
    with database.read() as connection:
        current, newest = schema_versions(connection)
    return current == newest


@errors_for_operator()
def migrate(database: Database) -> None:
    """Apply the missing migrations in one transaction. Of several callers at once, one works and the rest wait."""
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{database.file}.lock"):
            database.pragma("journal_mode = WAL")
    config = alembic_config()
    with database.write() as connection:
        if database.file:
            schema_versions(connection)
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
            if problem := _unfit(connection):
                raise PreconditionError(problem)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _unfit(connection: Connection) -> str:
    rights = Rights(connection)
    if problem := read_only_problem(connection) or rights.problem_using():
        return problem
    current, newest = schema_versions(connection)
    if problem := encoding_problem(connection):
        if current is None:
            return problem
        # A store that is already there must still open.
        _log.warning("%s", problem)
    return "" if current == newest else rights.problem_migrating()
