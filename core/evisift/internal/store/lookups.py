"""Ways to read that leave the planner one plan, whatever it believes about a session's size.

To PostgreSQL a session that is newer than its statistics has one row, so any way through it looks free: the wrong
index, `IN` as a filter, or a scan for each row of a join. Use these in place of all three.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    FromClause,
    Index,
    Integer,
    Join,
    Table,
    and_,
    bindparam,
    cast,
    literal_column,
    select,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

SESSION = bindparam("session", type_=Integer)


class SessionIndex:
    """An index that serves only the statements which name it, and is then the only one that can.

    It is keyed by `session_id - offset`, with an offset that no other index of the table has.
    """

    def __init__(self, table: Table, name: str, offset: int, *columns: str, **options: Any) -> None:
        self._offset = literal_column(str(offset), Integer)
        self._key = table.c.session_id - self._offset
        Index(f"{table.name}_{name}", self._key, *table.c[columns], **options)

    def of(self, session: ColumnElement[int] = SESSION) -> ColumnElement[bool]:
        return self._key == session - self._offset


class ForEach(Join):
    """An inner join that looks up each row of its left side, in their order, in the table on its right."""

    inherit_cache = True


class _JsonElements(FunctionElement[Any]):
    inherit_cache = True
    name = "json_elements"


def at_keys(column: Column[Any], *conditions: ColumnElement[bool]) -> FromClause:
    """The rows whose `column` is among the `keys` of the parameters. The conditions give the rest of the index."""
    wanted = _JsonElements(bindparam("keys", type_=JSON)).table_valued("value", name="wanted")
    return ForEach(wanted, column.table, and_(column == cast(wanted.c.value, column.type), *conditions))


def at_positions(table: Table) -> FromClause:
    return at_keys(table.c.position, table.c.session_id == SESSION)


def with_record(left: FromClause, owner: Table, table: Table) -> FromClause:
    """Beside each row of `owner` in `left`, the same record's row of `table`."""
    return ForEach(left, table, and_(*(table.c[name] == owner.c[name] for name in ("session_id", "position"))))


def any_row(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    """EXISTS, looked up for each row. The offset keeps it from becoming a join."""
    return select(literal_column("1")).where(*conditions).offset(literal_column("0")).exists()


def keys(session_id: int, wanted: Iterable[int] | Iterable[str]) -> dict[str, Any]:
    """The parameters of a statement that reads `at_keys`."""
    return {"session": session_id, "keys": list(dict.fromkeys(wanted))}


@compiles(ForEach)
def _for_each(join: ForEach, compiler: SQLCompiler, **options: Any) -> str:
    options.update(from_linter=None, asfrom=True)
    left, right = compiler.process(join.left, **options), compiler.process(join.right, **options)
    assert join.onclause is not None
    condition = compiler.process(join.onclause, **{**options, "asfrom": False})
    if compiler.dialect.name == "sqlite":
        # SQLite never reorders a CROSS JOIN, and PostgreSQL never merges a subquery that has an OFFSET.
        return f"{left} CROSS JOIN {right} ON {condition}"
    return f"{left} CROSS JOIN LATERAL (SELECT * FROM {right} WHERE {condition} OFFSET 0) AS {right}"


@compiles(_JsonElements)
def _json_elements(function: _JsonElements, compiler: SQLCompiler, **options: Any) -> str:
    name = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements_text"
    return f"{name}({compiler.process(function.clauses, **options)})"
