"""The tables. Any change here needs a migration. Times are microseconds since 1970, in UTC."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    text,
)
from sqlalchemy.types import TypeEngine

metadata = MetaData()
# Records that were voted on and are open: pending, or unseen again. SQLite uses the index only for these very words.
UNFINISHED = text("state <= 2 AND read_order > 0")


def _required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _owner() -> Column[Any]:
    """The first release knows nothing of these rows, and may delete their session during a rolling upgrade."""
    return Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)


sessions = Table(
    "sessions",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", Text),
    _required("tenant", Text),
    # False while the session is being imported or deleted, which takes many short transactions.
    _required("visible", Boolean),
    _required("version", BigInteger),
    # See SessionHead.
    _required("text_version", BigInteger),
    # Read only by the first release, during a rolling upgrade. See SessionWrite.finish.
    _required("pool_version", BigInteger),
    # The last version that edited a record or regrouped duplicates.
    _required("regroup_version", BigInteger),
    _required("record_count", Integer),
    _required("vote_count", BigInteger),
    _required("create_time", BigInteger),
    _required("update_time", BigInteger),
    _required("preset", Text),
    _required("overrides", JSON),
    _required("seed", BigInteger),
    _required("votes_per_record", SmallInteger),
    _required("lease_micros", BigInteger),
    _required("recall_target", Double),
    _required("confidence", Double),
    _required("deduplicate", Boolean),
    _required("display_name", Text),
    _required("question", Text),
    _required("criteria", Text),
    Column("eligible_languages", JSON, nullable=False, server_default="[]"),
    Column("sample_count", Integer, nullable=False, server_default="0"),
    Index("sessions_by_name", "name", unique=True),
    Index("sessions_by_tenant", "tenant", "create_time"),
    # Caches are keyed by id, so an id must never return.
    sqlite_autoincrement=True,
)

records = Table(
    "records",
    metadata,
    _key("session_id", Integer),
    # Counts from 0 in the order of adding, with no gaps.
    _key("position", Integer),
    _required("record_id", Text),
    _required("text_version", BigInteger),
    _required("title", Text),
    _required("abstract", Text),
    _required("keywords", JSON),
    # The other fields of Record that are not empty.
    _required("details", JSON),
    Index("records_by_id", "session_id", "record_id", unique=True),
)

# Apart from the text, so that a vote rewrites a short row.
record_states = Table(
    "record_states",
    metadata,
    _key("session_id", Integer),
    _key("position", Integer),
    # The position of one member of its group of duplicates; its own if it has none.
    _required("group_id", Integer),
    _required("has_abstract", Boolean),
    _required("withdrawn", Boolean),
    # The rest follows from the columns above and the vote log, and is written with the votes.
    _required("version", BigInteger),
    _required("state", SmallInteger),
    Column("duplicate_of", Integer),
    # The sequence of the record's first vote; 0 while it has had none.
    _required("read_order", BigInteger),
    # Used only by the first release, during a rolling upgrade.
    Column("drawn_at", BigInteger, nullable=False, default=0),
    Column("served_score", Double),
    # [reviewer, decision, adjudicating, sequence] of each standing vote.
    _required("standing", JSON),
    Index("record_states_by_version", "session_id", "version"),
    Index("record_states_by_group", "session_id", "group_id"),
    Index("record_states_by_state", "session_id", "state", "position"),
    Index("record_states_unfinished", "session_id", "read_order", sqlite_where=UNFINISHED, postgresql_where=UNFINISHED),
)

# Append-only.
votes = Table(
    "votes",
    metadata,
    _key("session_id", Integer),
    # Counts from 1 in the order of storing.
    _key("sequence", BigInteger),
    _required("version", BigInteger),
    _required("create_time", BigInteger),
    _required("position", Integer),
    _required("reviewer", Text),
    # A number of evisift.v1.Decision.
    _required("decision", SmallInteger),
    _required("adjudicating", Boolean),
    _required("note", Text),
    _required("reasons", JSON),
    # From the lease. The sampler is empty if there was none.
    _required("model", Text),
    _required("sampler", Text),
    _required("ranking_version", BigInteger),
    Column("score", Double),
    Index("votes_by_record", "session_id", "position"),
)

# A lease outlives its expiry, so that a late vote still says how it was served. It goes with the vote or the label.
leases = Table(
    "leases",
    metadata,
    _key("session_id", Integer),
    _key("position", Integer),
    _key("reviewer", Text),
    _required("serve_order", BigInteger),
    # The session's vote_count when the record was served.
    _required("served_after", BigInteger),
    _required("expire_time", BigInteger),
    _required("score", Double),
    _required("model", Text),
    _required("sampler", Text),
    _required("ranking_version", BigInteger),
)

# Records that may be one paper, and were kept apart.
doubtful_pairs = Table(
    "doubtful_pairs", metadata, _key("session_id", Integer), _key("position", Integer), _key("original", Integer)
)

stops = Table(
    "stops",
    metadata,
    _owner(),
    # Counts from 1.
    _key("number", Integer),
    _required("create_time", BigInteger),
    # The name that it was stored under. A session that came from an archive has another.
    _required("first_name", Text),
    # See evisift.internal.session.stops for these three. The last two are JSON, kept as written.
    _required("digest", Text),
    _required("claim", Text),
    _required("evidence", Text),
)

# Random samples of the unread records.
samples = Table(
    "samples",
    metadata,
    _owner(),
    # Counts from 1.
    _key("number", Integer),
    _required("create_time", BigInteger),
    _required("confidence", Double),
    _required("unread_count", Integer),
    # In the order drawn.
    _required("positions", JSON),
)

# The answers to writes, for their retries. They go when their session does.
requests = Table(
    "requests",
    metadata,
    _key("tenant", Text),
    _key("request_id", Text),
    Column("session_id", Integer),
    _required("fingerprint", LargeBinary),
    _required("response", LargeBinary),
    _required("create_time", BigInteger),
    Index("requests_by_session", "session_id"),
)

priors = Table(
    "priors",
    metadata,
    _key("tenant", Text),
    _key("name", Text),
    _required("display_name", Text),
    _required("kind", Text),
    _required("create_time", BigInteger),
    _required("content", LargeBinary),
)

api_keys = Table(
    "api_keys",
    metadata,
    _key("id", Text),
    # SHA-256 of the key. Keys are long and random, so a slow hash would add nothing.
    _required("digest", LargeBinary),
    _required("tenant", Text),
    _required("label", Text),
    _required("create_time", BigInteger),
    Column("revoke_time", BigInteger),
    Index("api_keys_by_digest", "digest", unique=True),
)
