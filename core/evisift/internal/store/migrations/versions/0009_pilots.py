"""Pilot rounds. Stored samples are checks of a stop."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("samples", sa.Column("pilot", sa.Boolean, nullable=False, server_default=sa.false()))
