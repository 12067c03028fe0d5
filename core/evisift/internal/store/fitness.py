"""Whether a PostgreSQL database can hold the store. Each question only reads, and answers with a problem or nothing."""

from sqlalchemy import Connection, text

from evisift.internal.store.schema import metadata

_VERSION_TABLE = "alembic_version"
# has_table_privilege is true if any one right of a list is held, so each is asked by itself.
_TABLES = text(
    """
    SELECT relname AS name, relowner::regrole::text AS owner, pg_has_role(relowner, 'USAGE') AS owned,
        has_table_privilege(oid, 'SELECT') AS readable,
        has_table_privilege(oid, 'INSERT') AND has_table_privilege(oid, 'UPDATE')
        AND has_table_privilege(oid, 'DELETE') AND NOT EXISTS (
            SELECT FROM pg_depend JOIN pg_sequence ON seqrelid = objid
            WHERE refobjid = pg_class.oid AND NOT has_sequence_privilege(seqrelid, 'USAGE')
        ) AS writable
    FROM pg_class WHERE relname = ANY(:names) AND relkind = 'r' AND pg_table_is_visible(oid) ORDER BY relname
    """
)
# There is no current schema for a role that may use none on its path.
_ROLE = text(
    """
    SELECT quote_ident(current_user) AS name, quote_ident(coalesce(current_schema(), 'public')) AS schema,
        coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) AS may_create
    """
)


def read_only_problem(connection: Connection) -> str:
    if connection.scalar(text("SELECT pg_is_in_recovery()")):
        return "The database is a read-only standby. Point EVISIFT_DATABASE_URL at the primary."
    if connection.scalar(text("SHOW transaction_read_only")) == "on":
        return "The database is read-only. Turn default_transaction_read_only off for it and for this role."
    return ""


def encoding_problem(connection: Connection) -> str:
    if (encoding := connection.scalar(text("SHOW server_encoding"))) == "UTF8":
        return ""
    return (
        f"The database's encoding is {encoding}, and evisift needs UTF8. Make another with `CREATE DATABASE name "
        "TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'`, and move any store there with pg_dump and pg_restore."
    )


class Rights:
    """What the connection's role may do with the store's tables."""

    def __init__(self, connection: Connection) -> None:
        self._role = connection.execute(_ROLE).one()
        self._tables = connection.execute(_TABLES, {"names": [*metadata.tables, _VERSION_TABLE]}).all()

    def problem_using(self) -> str:
        role, schema = self._role.name, self._role.schema
        for table in self._tables:
            if not (table.readable and (table.writable or table.name == _VERSION_TABLE)):
                return (
                    f"The role {role} lacks rights on the table {table.name}, whose owner is {table.owner}. Connect as "
                    f"the owner, or have it run `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {schema} "
                    f"TO {role}; GRANT USAGE ON ALL SEQUENCES IN SCHEMA {schema} TO {role}`."
                )
        return ""

    def problem_migrating(self) -> str:
        role, schema = self._role.name, self._role.schema
        if foreign := next((table for table in self._tables if not table.owned), None):
            return (
                f"The role {role} does not own the store's tables, so it cannot change their schema. "
                f"Run `evisift migrate` as their owner, {foreign.owner}."
            )
        if not self._role.may_create:
            return (
                f"The role {role} does not own the schema {schema}, and has no permission to create tables in it. "
                f"Have its owner run `GRANT USAGE, CREATE ON SCHEMA {schema} TO {role}`."
            )
        return ""
