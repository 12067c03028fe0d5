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
    false,
    text,
    true,
)
from sqlalchemy.types import TypeEngine

from evisift.internal.store.lookups import SessionIndex

metadata = MetaData()
# Records that were voted on and are still open. SQLite uses a partial index only if a query repeats its condition.
UNFINISHED = text("state <= 2 AND read_order > 0")


def _required(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _key(name: str, kind: type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _counter(name: str) -> Column[Any]:
    """See labels.Basis."""
    return Column(name, BigInteger, nullable=False, server_default="0")


def _session_key() -> Column[Any]:
    return Column("session_id", ForeignKey("sessions.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)


sessions = Table(
    "sessions",
    metadata,
    Column("id", Integer, primary_key=True),
    # Random and never reused, so the services and every cache go by it. The gateway calls it the session's key.
    _required("name", Text),
    # The name that callers use instead, if they chose its id.
    Column("chosen_name", Text),
    _required("tenant", Text),
    # False while the session is being imported or deleted, which takes many short transactions.
    _required("visible", Boolean),
    _required("version", BigInteger),
    # See SessionHead.
    _required("text_version", BigInteger),
    # The last version that edited or restored a record, or regrouped duplicates.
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
    Column("learn_from_first_votes", Boolean, nullable=False, server_default=false()),
    Column("exclusion_reasons", JSON, nullable=False, server_default="[]"),
    # Undone ones included, so that no number returns.
    Column("import_count", Integer, nullable=False, server_default="0"),
    Column("removed_count", Integer, nullable=False, server_default="0"),
    # The last version that changed the settings, and the known studies.
    Column("settings_version", BigInteger, nullable=False, server_default="0"),
    Column("known_version", BigInteger, nullable=False, server_default="0"),
    # The last version that changed any outside score.
    Column("scores_version", BigInteger, nullable=False, server_default="0"),
    Column("second_reading", Boolean, nullable=False, server_default=false()),
    _counter("criteria_number"),
    Column("unfinished_import_count", Integer, nullable=False, server_default="0"),
    # How far the platform's own log of votes has been stored.
    Column("vote_cursor", BigInteger, nullable=False, server_default="0"),
    # See store/former_names.py in the gateway.
    Column("former_names", JSON, nullable=False, server_default="{}"),
    Index("sessions_by_chosen_name", "tenant", "chosen_name", unique=True),
    Index("sessions_by_name", "name", unique=True),
    # Partial, so that it cannot be taken for the index of names.
    Index("sessions_by_tenant", "tenant", "create_time", "name", postgresql_where=text("visible")),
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
    # For a removed record, the id that it had. It gives that up, with its text.
    Column("former_id", Text),
)
RECORDS_BY_ID = SessionIndex(records, "by_id", 1, "record_id", unique=True)
RECORDS_BY_TEXT_VERSION = SessionIndex(records, "by_text_version", 2, "text_version")

# Kept separate from the text, so that a vote rewrites only a short row.
record_states = Table(
    "record_states",
    metadata,
    _key("session_id", Integer),
    _key("position", Integer),
    # The position of one member of its group of duplicates; its own if it has none.
    _required("group_id", Integer),
    _required("has_abstract", Boolean),
    _required("withdrawn", Boolean),
    # It was added with no source, and so belongs to import 0.
    Column("unsourced", Boolean, nullable=False, server_default=true()),
    # Its import was undone. Such a record is marked withdrawn too.
    Column("removed", Boolean, nullable=False, server_default=false()),
    _counter("text_number"),
    # A member of its group whose votes came before the grouping, and do not speak for this record's text.
    Column("unlike", Integer),
    # Shared by the records that were a group of their own before someone merged it with another.
    Column("former_group", BigInteger),
    # The rest follows from the columns above and the vote log, and is written with the votes.
    _required("version", BigInteger),
    _required("state", SmallInteger),
    Column("duplicate_of", Integer),
    # The sequence of the record's first vote; 0 while it has had none.
    _required("read_order", BigInteger),
    Column("served_score", Double),
    # Each labels.CurrentVote as an array. One with no origin is a person's.
    _required("standing", JSON),
    # Neither it nor a duplicate has an abstract. It is false for a record that has not been written since schema 0008.
    Column("bare_title", Boolean, nullable=False, server_default=false()),
)
STATES_BY_VERSION = SessionIndex(record_states, "by_version", 1, "version")
STATES_BY_GROUP = SessionIndex(record_states, "by_group", 2, "group_id")
STATES_BY_STATE = SessionIndex(record_states, "by_state", 3, "state", "position")
STATES_UNFINISHED = SessionIndex(
    record_states, "unfinished", 4, "read_order", sqlite_where=UNFINISHED, postgresql_where=UNFINISHED
)

# Append-only, except that a reviewer can be renamed.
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
    Column("cast_time", BigInteger),
    Column("machine", Boolean, nullable=False, server_default=false()),
    Column("keep_adjudication", Boolean, nullable=False, server_default=false()),
    # The import whose file held the decision.
    Column("import_number", Integer),
    Column("second_reading", Boolean, nullable=False, server_default=false()),
    _counter("criteria_number"),
    _counter("text_number"),
    Column("bare_title", Boolean, nullable=False, server_default=false()),
)
VOTES_BY_RECORD = SessionIndex(votes, "by_record", 1, "position")

# A lease outlives its expiry, so that a late vote still says how it was served. It goes with the vote or the label.
leases = Table(
    "leases",
    metadata,
    _key("session_id", Integer),
    _key("position", Integer),
    _key("reviewer", Text),
    _required("serve_order", BigInteger),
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

# Records that a person said are two papers.
distinct_pairs = Table(
    "distinct_pairs",
    metadata,
    _session_key(),
    _key("position", Integer),
    _key("original", Integer),
    _required("was_grouped", Boolean),
)

imports = Table(
    "imports",
    metadata,
    _session_key(),
    # Counts from 1. Number 0 has no row: see record_states.unsourced.
    _key("number", Integer),
    _required("create_time", BigInteger),
    *(_required(name, Text) for name in ("source", "search_date", "file_name", "format")),
    # SHA-256 of the file. Empty for AddRecords.
    _required("digest", Text),
    _required("known_studies", Boolean),
    *(_required(f"{name}_count", Integer) for name in ("record", "decision", "skipped")),
    _required("warnings", JSON),
    # Only the first part of its file is stored.
    Column("unfinished", Boolean, nullable=False, server_default=false()),
)

# Which import brought which record.
import_records = Table(
    "import_records", metadata, _session_key(), _key("position", Integer), _key("import_number", Integer)
)

# What an import said of a record, where the record has another import's content. It returns if that is undone.
earlier_texts = Table(
    "earlier_texts",
    metadata,
    _session_key(),
    _key("position", Integer),
    _key("import_number", Integer),
    # The version that replaced it; 0 for a file's that was never in use.
    _required("version", BigInteger),
    _required("record_id", Text),
    _required("title", Text),
    _required("abstract", Text),
    _required("keywords", JSON),
    _required("details", JSON),
    _required("text_number", BigInteger),
    # By source, the score and reasons that this text had.
    _required("scores", JSON),
    # A member of the group that the record left when it was replaced.
    Column("left_group", Integer),
)

# A file's votes that were not cast, since their reviewer had one from another file. They are if that is undone.
held_votes = Table(
    "held_votes",
    metadata,
    _session_key(),
    _key("position", Integer),
    _key("import_number", Integer),
    _key("reviewer", Text),
    _key("machine", Boolean),
    _key("adjudicating", Boolean),
    _required("decision", SmallInteger),
    _required("note", Text),
    _required("reasons", JSON),
    # The sequence of the vote that was there.
    _required("behind", BigInteger),
)

# Outside the pool, so they have no position, state or vote. The other columns are those of records.
known_studies = Table(
    "known_studies",
    metadata,
    _session_key(),
    _key("import_number", Integer),
    _key("record_id", Text),
    _required("title", Text),
    _required("abstract", Text),
    _required("keywords", JSON),
    _required("details", JSON),
)

score_sources = Table(
    "score_sources",
    metadata,
    _session_key(),
    _key("source", Text),
    _required("label_free", Boolean),
    # The last version that changed its scores.
    _required("version", BigInteger),
)

outside_scores = Table(
    "outside_scores",
    metadata,
    _session_key(),
    _key("source", Text),
    _key("position", Integer),
    _required("score", Double),
    _required("reasons", JSON),
)

# Each change of the question or the criteria.
changes = Table(
    "changes",
    metadata,
    _session_key(),
    _key("version", BigInteger),
    _key("field", Text),
    _required("create_time", BigInteger),
    _required("old_text", Text),
    _required("new_text", Text),
    # The session's before the change.
    _counter("criteria_number"),
)

stops = Table(
    "stops",
    metadata,
    _session_key(),
    # Counts from 1.
    _key("number", Integer),
    _required("create_time", BigInteger),
    # The name that it was stored under. A session that came from an archive has another.
    _required("first_name", Text),
    # See evisift.internal.session.stops for these three. The last two are JSON, kept as written.
    _required("digest", Text),
    _required("claim", Text),
    _required("evidence", Text),
    # One for each of the claim's `reviewers`, and empty for a reviewer who was renamed since.
    Column("salts", JSON, nullable=False, server_default="[]"),
)

# Each change or removal of a record's content. With these, a stop's fingerprint can be checked after later edits.
edits = Table(
    "edits",
    metadata,
    _session_key(),
    _key("version", BigInteger),
    _key("position", Integer),
    # See fingerprints.record_digest.
    _required("digest_before", Text),
)

# Random samples of the unread records.
samples = Table(
    "samples",
    metadata,
    _session_key(),
    # Counts from 1.
    _key("number", Integer),
    _required("create_time", BigInteger),
    _required("confidence", Double),
    _required("unread_count", Integer),
    # In the order drawn.
    _required("positions", JSON),
    # It is for every reviewer to read, and is no check of a stop.
    Column("pilot", Boolean, nullable=False, server_default=false()),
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
    # Null while the prior is pending, and if it failed.
    Column("content", LargeBinary),
    # Set only while it is pending: the keys of the sessions to learn from, and when a gateway may next take it up.
    Column("sessions", JSON(none_as_null=True)),
    Column("due_time", BigInteger),
    Column("attempts", Integer, nullable=False, server_default="0"),
    # Why it failed, if it did.
    Column("problem", Text, nullable=False, server_default=""),
    Index("priors_by_due_time", "due_time"),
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
