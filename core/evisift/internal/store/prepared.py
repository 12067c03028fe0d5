"""Statements that go straight to the driver. On the path of a vote, SQLAlchemy costs more than the queries do."""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Dialect, SelectBase, UpdateBase, exc
from sqlalchemy.sql.compiler import SQLCompiler

Parameters = Mapping[str, Any]
_Statement = SelectBase | UpdateBase


class _Compiled:
    def __init__(self, statement: _Statement, dialect: Dialect, given: Sequence[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=given)
        assert isinstance(compiled, SQLCompiler)
        assert not compiled.post_compile_params, "a list for IN changes the statement's text"
        self.sql, self._order = compiled.string, compiled.positiontup
        self._constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
        self._encoders = [
            (name, encode)
            for bind, name in compiled.bind_names.items()
            if (encode := bind.type.dialect_impl(dialect).bind_processor(dialect))
        ]
        columns = statement.exported_columns
        # PostgreSQL's driver decodes JSON and booleans itself.
        self._decoders = [
            (index, decode)
            for index, column in enumerate(columns if dialect.name == "sqlite" else ())
            if (decode := column.type.dialect_impl(dialect).result_processor(dialect, None))
        ]
        self._row = _row_maker([*map(str, columns.keys())])

    def encoded(self, parameters: Parameters) -> Any:
        values = {**self._constants, **parameters}
        values.update({name: encode(values[name]) for name, encode in self._encoders})
        return values if self._order is None else [values[name] for name in self._order]

    def decoded(self, fetched: Sequence[Any]) -> Any:
        values = list(fetched)
        for index, decode in self._decoders:
            values[index] = decode(values[index])
        return self._row(values)


class Prepared:
    """It is compiled once for each set of parameter names. Its rows are named tuples, and stand in for `Row`."""

    def __init__(self, statement: _Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def rows(self, connection: Connection, parameters: Parameters) -> list[Any]:
        compiled = self._for(connection.dialect, parameters)
        values = compiled.encoded(parameters)
        fetched = on_driver(connection, compiled.sql, lambda cursor: cursor.execute(compiled.sql, values).fetchall())
        return [*map(compiled.decoded, fetched)]

    def first(self, connection: Connection, parameters: Parameters) -> Any:
        return next(iter(self.rows(connection, parameters)), None)

    def run(self, connection: Connection, *each: Parameters) -> None:
        """Once for each set of parameters, which all have the same names."""
        if not each:
            return
        compiled = self._for(connection.dialect, each[0])
        sql, values = compiled.sql, [*map(compiled.encoded, each)]
        on_driver(
            connection,
            sql,
            lambda cursor: cursor.executemany(sql, values) if each[1:] else cursor.execute(sql, *values),
        )

    def _for(self, dialect: Dialect, parameters: Parameters) -> _Compiled:
        key = (dialect.name, *parameters)
        if key not in self._compiled:
            self._compiled[key] = _Compiled(self._statement, dialect, key[1:])
        return self._compiled[key]


def on_driver(connection: Connection, sql: str, work: Callable[[Any], Any] | None = None) -> Any:
    """Execute `sql`, or give `work` a cursor to do so. The errors are those that SQLAlchemy would raise."""
    driver: Any = connection.connection.driver_connection
    dialect = connection.dialect
    try:
        return work(driver.cursor()) if work else driver.execute(sql)
    except dialect.loaded_dbapi.Error as error:
        if lost := dialect.is_disconnect(error, driver, None):
            connection.invalidate(error)
        raise exc.DBAPIError.instance(
            sql, None, error, dialect.loaded_dbapi.Error, connection_invalidated=lost, dialect=dialect
        ) from error


def _row_maker(names: Sequence[str]) -> Callable[[Sequence[Any]], Any]:
    row = namedtuple("Row", names)  # type: ignore[misc]
    row._mapping = property(row._asdict)  # type: ignore[attr-defined]
    return row._make
