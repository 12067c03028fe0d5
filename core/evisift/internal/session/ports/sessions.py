"""What the learner and the ranker read of a session. A record's position is its index in every array."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from evisift.internal.session.presets import ModelChoice


@dataclass(frozen=True, slots=True)
class SessionHead:
    tenant: str
    version: int
    # The last version that added a record or changed one's text.
    text_version: int
    record_count: int
    question: str
    criteria: str
    model: ModelChoice
    seed: int = 0
    recall_target: float = 0.95
    confidence: float = 0.95
    # Empty means all.
    eligible_languages: tuple[str, ...] = ()
    # The last version that changed the known studies; 0 if it never had any.
    known_version: int = 0
    learn_from_first_votes: bool = False
    # The last version that changed any outside score; 0 if it never had one.
    scores_version: int = 0
    # Of `record_count`, those that are blank since their import was undone.
    removed_count: int = 0
    # What callers know the session by, if not by its key.
    chosen_name: str | None = None
    # Whether an exclusion with one reading is in doubt.
    second_reading: bool = False
    # See labels.Basis. When it changes, so does every record's `reading_count`.
    criteria_number: int = 0
    # The files that are stored only in part. They allow no stop.
    unfinished_import_count: int = 0

    @property
    def queries(self) -> list[str]:
        """The question, then the criteria, where the session has them."""
        return [text for text in (self.question, self.criteria) if text.strip()]


class RecordText(NamedTuple):
    position: int
    title: str
    abstract: str
    keywords: Sequence[str]


class RecordProgress(NamedTuple):
    position: int
    state: int
    # INCLUDED or EXCLUDED for a withdrawn record that keeps its label (see labels.label_kept); else 0.
    kept_label: int = 0
    # For a duplicate, the position of the record that is screened in its place.
    duplicate_of: int = -1
    # INCLUDED or EXCLUDED for a pending record whose votes so far agree; else 0.
    first_label: int = 0
    # A machine has voted on it, and either no person has or its label rests on that vote.
    machine_voted: int = 0
    # For a record with a label, see the functions of these names in readings.py.
    reading_count: int = 0
    read_again: int = 0
    # It has no label, and a person has included it or is unsure of it.
    flagged: int = 0


class ScoreSource(NamedTuple):
    name: str
    label_free: bool
    # The last version that changed it.
    version: int


class SessionChanges(NamedTuple):
    head: SessionHead
    records: Sequence[RecordProgress]


class SessionReader(Protocol):
    """Every method raises NotFoundError for a session or prior that is gone."""

    def changes(self, session: str, since_version: int) -> SessionChanges:
        """The head and, from the same instant, the records whose progress changed after `since_version`."""
        ...

    def texts(self, session: str, since_version: int, record_count: int) -> Iterator[RecordText]:
        """Of the first `record_count` records, those changed after `since_version`, by position.

        A removed record is blank.
        """
        ...

    def known_studies(self, session: str) -> Sequence[RecordText]:
        """Relevant studies from outside the pool. Their positions mean nothing."""
        ...

    def score_sources(self, session: str) -> Sequence[ScoreSource]:
        """The sources of outside scores, by name."""
        ...

    def outside_scores(self, session: str, source: str) -> Mapping[int, float]:
        """By position. They are at least as new as `score_sources` last said."""
        ...

    def prior(self, tenant: str, name: str) -> bytes | None:
        """The file of the prior `priors/{id}`, which never changes. None while it is pending, and if it failed."""
        ...

    def is_prior_pending(self, tenant: str, name: str) -> bool:
        """False, and no error, for one that is gone."""
        ...
