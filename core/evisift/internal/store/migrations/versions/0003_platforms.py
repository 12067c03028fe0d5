"""Chosen ids, imports, machines' votes and the team's settings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Kind = sa.types.TypeEngine[Any]


def upgrade() -> None:
    text, flag, count, big = sa.Text(), sa.Boolean(), sa.Integer(), sa.BigInteger()
    _add("sessions", None, chosen_name=text)
    _add("sessions", sa.false(), learn_from_first_votes=flag)
    _add("sessions", "[]", exclusion_reasons=sa.JSON())
    _add("sessions", "0", import_count=count, removed_count=count, settings_version=big, known_version=big)
    op.create_index("sessions_by_chosen_name", "sessions", ["tenant", "chosen_name"], unique=True)
    _add("records", None, former_id=text)
    _add("record_states", sa.true(), unsourced=flag)
    _add("record_states", sa.false(), removed=flag)
    _add("record_states", None, origins=sa.JSON())
    _add("votes", None, cast_time=big, import_number=count)
    _add("votes", sa.false(), machine=flag, keep_adjudication=flag)
    _create("distinct_pairs", {"position": count, "original": count}, was_grouped=flag)
    _create(
        "imports",
        {"number": count},
        create_time=big,
        **dict.fromkeys(("source", "search_date", "file_name", "format", "digest"), text),
        known_studies=flag,
        **dict.fromkeys(("record_count", "added_count", "duplicate_count", "decision_count", "skipped_count"), count),
        warnings=sa.JSON(),
    )
    _create("import_records", {"position": count, "import_number": count})
    _create(
        "known_studies",
        {"import_number": count, "record_id": text},
        title=text,
        abstract=text,
        keywords=sa.JSON(),
        details=sa.JSON(),
    )
    _create("changes", {"version": big, "field": text}, create_time=big, old_text=text, new_text=text)


def _add(table: str, default: Any, **columns: Kind) -> None:
    for name, kind in columns.items():
        op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def _create(table: str, key: dict[str, Kind], **columns: Kind) -> None:
    op.create_table(
        table,
        sa.Column("session_id", sa.Integer(), sa.ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False),
        *(sa.Column(name, kind, autoincrement=False, nullable=False) for name, kind in (key | columns).items()),
        sa.PrimaryKeyConstraint("session_id", *key),
    )
