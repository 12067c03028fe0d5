"""A session's past, as its archive tells it: all that it takes to give a stop its fingerprint, and to check one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from evisift.internal.session import labels
from evisift.internal.session.fingerprints import digest_of, record_digest
from evisift.internal.session.labels import CurrentVote, State
from evisift.internal.session.stop_status import RecordNow
from evisift_gateway.archive import lines
from evisift_gateway.requests.messages import decision_from


class PastRecord(NamedTuple):
    record_id: str
    digest: str
    group: int
    withdrawn: bool
    removed: bool
    has_abstract: bool
    text_number: int
    is_unlike: bool


class History:
    session: lines.SessionLine

    def __init__(self, content: Iterable[lines.Line] = ()) -> None:
        self.records: list[PastRecord] = []
        self.stops: list[lines.StopLine] = []
        # Of the known studies and the outside scores that are free of labels, as they are now.
        self.outside_digest = ""
        self._votes: list[lines.VoteLine] = []
        self._edits: list[lines.EditLine] = []
        self._label_free: set[str] = set()
        for line in content:
            self.add(line)

    def add(self, line: lines.Line) -> None:
        if isinstance(line, lines.SessionLine):
            self.session = line
        elif isinstance(line, lines.RecordLine):
            place = line.group, line.withdrawn or not line.imports, not line.imports
            text = bool(line.abstract.strip()), line.text_number, line.unlike is not None
            self.records.append(PastRecord(line.record_id, record_digest(line), *place, *text))
        elif isinstance(line, lines.VoteLine):
            self._votes.append(line)
        elif isinstance(line, lines.EditLine):
            self._edits.append(line)
        elif isinstance(line, lines.KnownStudyLine):
            self.outside_digest = digest_of([self.outside_digest, record_digest(line)])
        elif isinstance(line, lines.SourceLine) and line.label_free:
            self._label_free.add(line.source)
        elif isinstance(line, lines.ScoreLine) and line.source in self._label_free:
            # Adding 0 drops the sign of -0.0, which only one of the stores keeps.
            self.outside_digest = digest_of([self.outside_digest, line.source, line.position, line.score + 0.0])
        elif isinstance(line, lines.StopLine):
            self.stops.append(line)

    def votes(self, version: int) -> list[lines.VoteLine]:
        """Up to that version, oldest first."""
        return [vote for vote in self._votes if vote.version <= version]

    def reviewers(self, version: int) -> list[str]:
        return [*dict.fromkeys(vote.reviewer for vote in self.votes(version))]

    def standing(self, version: int) -> list[list[CurrentVote]]:
        """Each record's own votes at that version."""
        standing: list[list[CurrentVote]] = [[] for _ in self.records]
        for sequence, line in enumerate(self.votes(version), 1):
            vote = CurrentVote.of(line, sequence)._replace(decision=decision_from(line.decision), basis=line.basis)
            at = line.position
            standing[at] = labels.cast(standing[at], vote, line.keep_adjudication, line.second_reading)
        return standing

    def digests(self, version: int, record_count: int) -> list[str]:
        """Of the first records, as they were at that version."""
        later = sorted((edit for edit in self._edits if edit.version > version), key=lambda edit: -edit.version)
        before = {edit.position: edit.digest_before for edit in later}
        return [before.get(at, record.digest) for at, record in enumerate(self.records[:record_count])]

    @cached_property
    def present(self) -> list[RecordNow]:
        groups: dict[int, list[int]] = defaultdict(list)
        for position, record in enumerate(self.records):
            groups[record.group].append(position)
        standing = self.standing(self.session.version)
        return sorted(each for members in groups.values() for each in self._settled(members, standing))

    def _settled(self, members: list[int], standing: list[list[CurrentVote]]) -> Iterator[RecordNow]:
        shown, label = labels.settle_group(
            {at: standing[at] for at in members if not self.records[at].withdrawn},
            {at: self.records[at].has_abstract for at in members},
            self.session.votes_per_record,
            [at for at in members if self.records[at].is_unlike],
        )
        for at in members:
            record = self.records[at]
            if record.withdrawn:
                yield RecordNow(at, State.REMOVED if record.removed else State.WITHDRAWN, record.group)
            else:
                yield RecordNow(at, label if at == shown else State.DUPLICATE, record.group)
