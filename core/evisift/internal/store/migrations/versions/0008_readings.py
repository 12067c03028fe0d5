"""Second readings. Stored sessions ask for none, and their votes count as cast on the present texts and criteria."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_FLAGS = {"sessions": ["second_reading"], "record_states": ["bare_title"], "votes": ["second_reading", "bare_title"]}
_NUMBERS = {
    "sessions": ["criteria_number"],
    "record_states": ["text_number"],
    "votes": ["criteria_number", "text_number"],
    "changes": ["criteria_number"],
}


def upgrade() -> None:
    for columns, kind, default in ((_FLAGS, sa.Boolean, sa.false()), (_NUMBERS, sa.BigInteger, sa.text("'0'"))):
        for table, names in columns.items():
            for name in names:
                op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
