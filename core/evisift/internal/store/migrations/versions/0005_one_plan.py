"""Indexes that no planner can mistake for each other."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_REPLACED = (
    "records_by_id",
    *(f"record_states_{name}" for name in ("by_version", "by_group", "by_state", "unfinished")),
    "votes_by_record",
    "sessions_by_tenant",
)


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        # Every transaction starts at its session's row, so none is left half-way to deadlock with this one.
        op.execute("LOCK TABLE sessions")
    for name in _REPLACED:
        op.drop_index(name)
    op.create_index(
        "sessions_by_tenant", "sessions", ["tenant", "create_time", "name"], postgresql_where=sa.text("visible")
    )
    for definition in (
        "UNIQUE INDEX records_by_id ON records ((session_id - 1), record_id)",
        "INDEX records_by_text_version ON records ((session_id - 2), text_version)",
        "INDEX record_states_by_version ON record_states ((session_id - 1), version)",
        "INDEX record_states_by_group ON record_states ((session_id - 2), group_id)",
        "INDEX record_states_by_state ON record_states ((session_id - 3), state, position)",
        "INDEX record_states_unfinished ON record_states ((session_id - 4), read_order)"
        " WHERE state <= 2 AND read_order > 0",
        "INDEX votes_by_record ON votes ((session_id - 1), position)",
    ):
        op.execute(f"CREATE {definition}")
