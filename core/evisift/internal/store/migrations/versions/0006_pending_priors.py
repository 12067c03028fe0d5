"""Priors that are learned in the background."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("priors") as priors:
        priors.alter_column("content", existing_type=sa.LargeBinary(), nullable=True)
        priors.add_column(sa.Column("sessions", sa.JSON()))
        priors.add_column(sa.Column("due_time", sa.BigInteger()))
        priors.add_column(sa.Column("attempts", sa.Integer(), nullable=False, server_default="0"))
        priors.add_column(sa.Column("problem", sa.Text(), nullable=False, server_default=""))
    op.create_index("priors_by_due_time", "priors", ["due_time"])
