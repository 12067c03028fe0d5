"""What an undo or a repeat needs to know. The counts of an import that other imports change are no longer stored."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("vote_cursor", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("sessions", sa.Column("former_names", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("record_states", sa.Column("unlike", sa.Integer))
    op.add_column("record_states", sa.Column("former_group", sa.BigInteger))
    op.drop_column("imports", "added_count")
    op.drop_column("imports", "duplicate_count")
    op.create_table(
        "earlier_texts",
        *_key_of_import_and_record(),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("version", "text_number")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("record_id", "title", "abstract")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("keywords", "details", "scores")),
        sa.Column("left_group", sa.Integer),
    )
    op.create_table(
        "held_votes",
        *_key_of_import_and_record(),
        sa.Column("reviewer", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Boolean, primary_key=True) for name in ("machine", "adjudicating")),
        sa.Column("decision", sa.SmallInteger, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("reasons", sa.JSON, nullable=False),
        sa.Column("behind", sa.BigInteger, nullable=False),
    )


def _key_of_import_and_record() -> list[sa.Column[int]]:
    return [
        sa.Column("session_id", sa.Integer, sa.ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True, autoincrement=False) for name in ("position", "import_number")),
    ]
