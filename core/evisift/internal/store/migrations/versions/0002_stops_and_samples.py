"""Stored stops, random samples and eligible languages."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("eligible_languages", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("sessions", sa.Column("sample_count", sa.Integer(), nullable=False, server_default="0"))
    _create_numbered("stops", first_name=sa.Text(), digest=sa.Text(), claim=sa.Text(), evidence=sa.Text())
    _create_numbered("samples", confidence=sa.Double(), unread_count=sa.Integer(), positions=sa.JSON())


def _create_numbered(table: str, **columns: sa.types.TypeEngine[Any]) -> None:
    op.create_table(
        table,
        sa.Column("session_id", sa.Integer(), sa.ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
        sa.PrimaryKeyConstraint("session_id", "number"),
    )
