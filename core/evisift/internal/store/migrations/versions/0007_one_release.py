"""Each current vote holds its own origin, and the columns that no release reads any more are dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _move_origins_into_votes()
    op.drop_column("record_states", "origins")
    op.drop_column("record_states", "drawn_at")
    op.drop_column("sessions", "pool_version")
    op.drop_column("leases", "served_after")


def _move_origins_into_votes() -> None:
    """`origins` maps a vote's sequence to its origin. It is null where all the votes are people's."""
    json_columns = sa.column("standing", sa.JSON), sa.column("origins", sa.JSON)
    states = sa.table("record_states", *map(sa.column, ("session_id", "position")), *json_columns)
    key = sa.tuple_(states.c.session_id, states.c.position)
    page = sa.select(states).where(states.c.origins.is_not(None)).order_by(*key.clauses).limit(5_000)
    rewrite = states.update().where(key == sa.tuple_(sa.bindparam("session"), sa.bindparam("at")))
    connection, last = op.get_bind(), (0, 0)
    while rows := connection.execute(page.where(key > last)).all():
        changes = []
        for row in rows:
            votes = [[*vote, row.origins.get(str(vote[3]), 0)] for vote in row.standing]
            changes.append({"session": row.session_id, "at": row.position, "standing": votes})
        connection.execute(rewrite, changes)
        last = rows[-1].session_id, rows[-1].position
