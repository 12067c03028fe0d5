"""The store: whether it answers, and its rights, encoding, schema and connections."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, text

from evisift.internal.runtime.settings import StoreSettings
from evisift.internal.store.database import Database
from evisift.internal.store.failures import errors_for_operator
from evisift.internal.store.fitness import Rights, encoding_problem, read_only_problem
from evisift.internal.store.migrate import schema_versions
from evisift_cli.doctor.check import Check, attempt, failure, verdict
from evisift_cli.doctor.connections import Demand, check_room
from evisift_cli.doctor.disk import report_free_space, require_access

_SERVER = text("SELECT split_part(current_setting('server_version'), ' ', 1), current_database(), current_user")


def check_store(settings: StoreSettings, demand: Demand) -> Iterator[Check]:
    setting = "EVISIFT_DATABASE_URL" if settings.database_url else "EVISIFT_DATA_DIR"
    try:
        with errors_for_operator(), closing(Database(settings.store_url(), connections=1)) as database:
            if database.file:
                checks = [*_sqlite(database, database.file.absolute(), setting)]
            else:
                with database.read(long=True) as connection:
                    checks = [*_postgres(connection, demand)]
    except Exception as error:
        checks = [failure("database", error)]
    yield from checks


def _sqlite(database: Database, file: Path, setting: str) -> Iterator[Check]:
    # SQLite makes its log and its lock file in the same folder.
    report_free_space(file.parent, setting)
    require_access(Path(f"{file}{suffix}") for suffix in ("", ".lock", "-wal", "-shm"))
    if not file.exists():
        yield verdict("database", "", f"SQLite. There is no store yet; the first start makes {file}.")
        return
    with database.read() as connection:
        connection.exec_driver_sql("SELECT count(*) FROM sqlite_master")
        yield verdict("database", "", f"SQLite at {file}, {file.stat().st_size / 2**20:,.0f} MiB.")
        yield attempt("schema", lambda: _schema(connection))


def _postgres(connection: Connection, demand: Demand) -> Iterator[Check]:
    version, name, role = connection.execute(_SERVER).one()
    yield verdict("database", read_only_problem(connection), f"PostgreSQL {version}, database {name}, role {role}.")
    yield verdict("encoding", encoding_problem(connection), "UTF8.")
    rights = Rights(connection)
    if problem := rights.problem_using():
        yield verdict("rights", problem)
    else:
        yield (schema := attempt("schema", lambda: _schema(connection)))
        problem = rights.problem_migrating()
        if problem and not (schema.ok and len(set(schema_versions(connection))) > 1):
            yield verdict("rights", "", f"Enough until the next upgrade. {problem}")
        else:
            yield verdict("rights", problem, "The role may create, change and use the store's tables.")
    yield check_room(connection, demand)


def _schema(connection: Connection) -> str:
    current, newest = schema_versions(connection)
    if current == newest:
        return f"{current}, the newest."
    return f"{current or 'None yet'}. `evisift migrate`, or a starting gateway, brings it to {newest}."
