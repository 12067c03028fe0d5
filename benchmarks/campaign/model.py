"""What a session must hold at each version, from the clients' acknowledged writes alone. It shares no product code."""

import csv
import io
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from evisift import Decision, RecordState

INCLUDED, EXCLUDED = RecordState.RECORD_STATE_INCLUDED, RecordState.RECORD_STATE_EXCLUDED
WRITES = "AddRecords", "ImportFile", "DeleteImport", "SubmitVotes", "SubmitScores"
_LABELS = {Decision.DECISION_INCLUDE: INCLUDED, Decision.DECISION_EXCLUDE: EXCLUDED}
_COUNTED = {
    "unseen": RecordState.RECORD_STATE_UNSEEN,
    "pending": RecordState.RECORD_STATE_PENDING,
    "conflicts": RecordState.RECORD_STATE_CONFLICT,
    "included": INCLUDED,
    "excluded": EXCLUDED,
}


class Logged(NamedTuple):
    version: int
    record_id: str
    reviewer: str
    decision: int
    adjudicating: bool


@dataclass
class State:
    votes_needed: int
    # (title, abstract) by record id, in the order of adding.
    texts: dict = field(default_factory=dict)
    # For each record, the standing vote of each reviewer, oldest first. No client both votes and adjudicates.
    standing: dict = field(default_factory=lambda: defaultdict(dict))
    log: list = field(default_factory=list)
    # Record ids by import.
    imports: dict = field(default_factory=dict)
    # By source, then record id.
    scores: dict = field(default_factory=lambda: defaultdict(dict))

    def states(self):
        return {record_id: self._settled([*self.standing[record_id].values()]) for record_id in self.texts}

    def needs_a_vote(self, record_id):
        return self._settled([*self.standing[record_id].values()]) in (_COUNTED["unseen"], _COUNTED["pending"])

    def counts(self):
        tally = Counter(self.states().values())
        return {"total": len(self.texts), **{name: tally[state] for name, state in _COUNTED.items()}}

    def apply(self, call):
        request, version = call.request, call.answer.version
        match call.method:
            case "AddRecords":
                self.texts |= {each.record_id: (each.title, each.abstract) for each in request.records}
            case "ImportFile":
                self._import(call.answer.import_name, rows_of(request), version)
            case "DeleteImport":
                self._undo(request.name, version)
            case "SubmitVotes":
                for vote in request.votes:
                    self._cast(Logged(version, vote.record_id, request.reviewer, vote.decision, vote.adjudicating))
            case "SubmitScores":
                self.scores[request.source] |= {each.record_id: each.score for each in request.scores}

    def _import(self, name, rows, version):
        self.texts |= {row["record_id"]: (row["title"], row["abstract"]) for row in rows}
        self.imports[name] = [row["record_id"] for row in rows]
        for row in rows:
            if decision := {"1": Decision.DECISION_INCLUDE, "0": Decision.DECISION_EXCLUDE}.get(row["label"]):
                self._cast(Logged(version, row["record_id"], "import", decision, False))

    def _undo(self, name, version):
        for record_id in self.imports.pop(name, ()):
            for vote in [*self.standing[record_id].values()]:
                self._cast(vote._replace(version=version, decision=Decision.DECISION_RETRACT))
            for by_record in (self.texts, *self.scores.values()):
                by_record.pop(record_id, None)

    def _cast(self, vote):
        self.log.append(vote)
        self.standing[vote.record_id].pop(vote.reviewer, None)
        if vote.decision != Decision.DECISION_RETRACT:
            self.standing[vote.record_id][vote.reviewer] = vote

    def _settled(self, votes):
        if adjudications := [vote for vote in votes if vote.adjudicating]:
            return _LABELS[adjudications[-1].decision]
        judged = [vote.decision for vote in votes if vote.decision != Decision.DECISION_SKIP]
        if len(judged) < self.votes_needed:
            return _COUNTED["pending" if votes else "unseen"]
        return _LABELS[judged[0]] if len(set(judged)) == 1 else _COUNTED["conflicts"]


class SessionHistory:
    """The calls on one session. `settings` is the Session that its creation answered."""

    def __init__(self, settings, calls):
        self.settings, self.calls = settings, calls
        self.writes = sorted(self.answered(*WRITES), key=lambda call: call.answer.version)

    def answered(self, *methods):
        return [
            call for call in self.calls if call.method in methods and call.answer is not None and not call.is_repeat
        ]

    def audited(self, method):
        return next((call.answer for call in self.answered(method) if call.client == "audit"), None)

    def at(self, version=float("inf")):
        state = State(self.settings.votes_per_record)
        for call in self.writes:
            if call.answer.version <= version:
                state.apply(call)
        return state

    def undone(self):
        """For each record whose import was undone, that call."""
        brought = {call.answer.import_name: rows_of(call.request) for call in self.answered("ImportFile")}
        return {row["record_id"]: call for call in self.answered("DeleteImport") for row in brought[call.request.name]}


def rows_of(import_request):
    return [*csv.DictReader(io.StringIO(import_request.content.decode()))]


def sessions_of(history):
    calls = defaultdict(list)
    for call in history.calls:
        calls[call.session].append(call)
    created = (call for call in history.calls if call.method == "CreateSession" and call.answer and not call.is_repeat)
    return [SessionHistory(call.answer, calls[call.answer.name]) for call in created]
