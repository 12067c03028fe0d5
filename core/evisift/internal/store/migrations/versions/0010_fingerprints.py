"""Fingerprints of stops, and imports that were cut short. Stored imports count as finished."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("unfinished_import_count", sa.Integer, nullable=False, server_default="0"))
    op.add_column("imports", sa.Column("unfinished", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("stops", sa.Column("salts", sa.JSON, nullable=False, server_default="[]"))
    op.create_table(
        "edits",
        sa.Column("session_id", sa.Integer, sa.ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("version", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("digest_before", sa.Text, nullable=False),
    )
