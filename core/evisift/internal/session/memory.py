"""Sessions held in memory, for running the learner and the ranker on a file with no store."""

import bisect
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from evisift.internal.runtime.errors import NotFoundError
from evisift.internal.session.labels import State
from evisift.internal.session.ports.sessions import RecordProgress, RecordText, ScoreSource, SessionChanges, SessionHead
from evisift.internal.session.presets import ModelChoice
from evisift.internal.session.readings import ENOUGH, ReadAgain
from evisift.internal.session.records import Record

LOCAL_TENANT = "local"


@dataclass
class _Session:
    head: SessionHead
    texts: list[tuple[int, RecordText]] = field(default_factory=list)
    # (version, progress), oldest first.
    log: list[tuple[int, RecordProgress]] = field(default_factory=list)
    sources: dict[str, ScoreSource] = field(default_factory=dict)
    scores: dict[str, Mapping[int, float]] = field(default_factory=dict)


class MemorySessions:
    """A SessionReader that is written to directly."""

    def __init__(self) -> None:
        self._sessions: dict[str, _Session] = {}
        self._lock = threading.Lock()
        self.priors: dict[str, bytes] = {}

    def create(
        self,
        session: str,
        question: str,
        model: ModelChoice,
        *,
        criteria: str = "",
        seed: int = 0,
        recall_target: float = 0.95,
        confidence: float = 0.95,
        second_reading: bool = False,
    ) -> None:
        head = SessionHead(LOCAL_TENANT, 1, 1, 0, question, criteria, model, seed, recall_target, confidence)
        self._sessions[session] = _Session(replace(head, second_reading=second_reading))

    def add_records(self, session: str, records: Sequence[Record]) -> int:
        """Append records and return the new version."""
        with self._lock:
            held = self._find(session)
            version = held.head.version + 1
            for position, record in enumerate(records, held.head.record_count):
                held.texts.append((version, RecordText(position, record.title, record.abstract, record.keywords)))
                held.log.append((version, RecordProgress(position, State.UNSEEN)))
            held.head = replace(held.head, version=version, text_version=version, record_count=len(held.texts))
            return version

    def set_states(self, session: str, states: Mapping[int, State], read_again: bool = False) -> int:
        """Set the states of records, by position, and return the new version.

        With `read_again` they had been excluded, and another person has now settled them.
        """
        with self._lock:
            held = self._find(session)
            version = held.head.version + 1
            for position, state in states.items():
                count = ENOUGH if read_again else int(state == State.EXCLUDED)
                by = ReadAgain.BY_ANOTHER_PERSON if read_again else ReadAgain.NO
                held.log.append((version, RecordProgress(position, state, reading_count=count, read_again=by)))
            held.head = replace(held.head, version=version)
            return version

    def add_scores(self, session: str, source: str, scores: Mapping[int, float]) -> int:
        """Add label-free outside scores, by position, and return the new version."""
        with self._lock:
            held = self._find(session)
            version = held.head.version + 1
            held.sources[source] = ScoreSource(source, True, version)
            held.scores[source] = {**held.scores.get(source, {}), **scores}
            held.head = replace(held.head, version=version, scores_version=version)
            return version

    def changes(self, session: str, since_version: int) -> SessionChanges:
        with self._lock:
            held = self._find(session)
            start = bisect.bisect_right(held.log, since_version, key=lambda entry: entry[0])
            latest = {progress.position: progress for _, progress in held.log[start:]}
            return SessionChanges(held.head, list(latest.values()))

    def texts(self, session: str, since_version: int, record_count: int) -> Iterator[RecordText]:
        return (text for version, text in self._find(session).texts[:record_count] if version > since_version)

    def known_studies(self, session: str) -> Sequence[RecordText]:
        self._find(session)
        return []

    def score_sources(self, session: str) -> Sequence[ScoreSource]:
        return sorted(self._find(session).sources.values())

    def outside_scores(self, session: str, source: str) -> Mapping[int, float]:
        return self._find(session).scores.get(source, {})

    def prior(self, tenant: str, name: str) -> bytes:
        if name not in self.priors:
            raise NotFoundError(f"There is no prior {name!r}.", reason="PRIOR_NOT_FOUND")
        return self.priors[name]

    def is_prior_pending(self, tenant: str, name: str) -> bool:
        return False

    def _find(self, session: str) -> _Session:
        if session not in self._sessions:
            raise NotFoundError(f"There is no session {session!r}.", reason="SESSION_NOT_FOUND")
        return self._sessions[session]
