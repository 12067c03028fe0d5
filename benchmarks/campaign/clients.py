"""A team that screens one small review after another: three reviewers, a lead and a librarian."""

import csv
import io
import random
import threading
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from evisift import Decision, OutsideScore, Session, Vote
from evisift.v1 import screening_pb2 as api
from tests.support.stops import RULES, noisy_review

SOURCE = "judge"
_REVIEWERS = "ada", "bo", "cy"
_RECORDS, _RESERVE = 120, 40
# Mean seconds between two turns.
_REVIEWER_PAUSE, _LEAD_PAUSE, _LIBRARIAN_PAUSE = 2.0, 2.5, 3.0
_LEAST_PAUSE = 0.05
_STOPS_PER_SESSION = 2


@dataclass
class _Screening:
    name: str
    stops: int = 0
    imports: list = field(default_factory=list)
    # Record ids, by person.
    voted: dict = field(default_factory=lambda: defaultdict(list))
    held: dict = field(default_factory=lambda: defaultdict(list))


class Team:
    def __init__(self, caller, seed):
        # Bytes of noise in each vote's note, which no page of the store has room for.
        self.note_bytes = 0
        self._caller, self._call, self._seed = caller, caller.call, seed
        self.review = noisy_review(_RECORDS + _RESERVE, 32, seed)
        self._sessions = []
        # When each reviewer first got a ranking that reflects a vote which they sent after `_since`.
        self._since, self._fresh = 0.0, dict.fromkeys(_REVIEWERS, 0.0)
        self._wake = threading.Condition()
        self._is_stopping = False
        turns = [(name, self._review_one, _REVIEWER_PAUSE) for name in _REVIEWERS]
        turns += [("lead", self._lead, _LEAD_PAUSE), ("librarian", self._tend, _LIBRARIAN_PAUSE)]
        self._threads = [threading.Thread(target=self._work, args=turn, daemon=True) for turn in turns]

    def start(self):
        self._open_next(random.Random(self._seed))
        for thread in self._threads:
            thread.start()

    def stop(self):
        with self._wake:
            self._is_stopping = True
            self._wake.notify_all()

    def join(self):
        for thread in self._threads:
            thread.join()

    def hurry(self, since=None):
        """The reviewers do not pause until each has a ranking that reflects a vote which they sent after `since`."""
        with self._wake:
            self._since, self._fresh = since or time.time(), {}
            self._wake.notify_all()

    def seconds_to_fresh(self, since=None):
        self.hurry(since)
        self._caller.wait_for(lambda: len(self._fresh) == len(_REVIEWERS), "a fresh ranking")
        return max(self._fresh.values()) - self._since

    def wait_for_write(self):
        """Returns just as one is being sent."""
        self._caller.writing.clear()
        self.hurry()
        self._caller.writing.wait(_REVIEWER_PAUSE)

    def _work(self, name, turn, pause):
        generator = random.Random(f"{self._seed} {name}")
        try:
            while not self._is_stopping:
                turn(name, self._sessions[-1], generator)
                time.sleep(_LEAST_PAUSE)
                with self._wake:
                    self._wake.wait_for(
                        lambda: self._is_stopping or (name in _REVIEWERS and name not in self._fresh),
                        generator.uniform(0, 2 * pause),
                    )
        except Exception:
            self._caller.history.breakdowns.append(traceback.format_exc())

    def _review_one(self, name, session, generator):
        # One more than is voted on, so that leases are held across faults and each turn needs a ranking.
        ask = api.NextRecordsRequest(session=session.name, reviewer=name, count=2)
        voted, held, chance = session.voted[name], session.held[name], generator.random()
        if not held:
            held += [each.record.record_id for each in self._call(name, ask).candidates]
        sent, votes = time.time(), []
        if held:
            decision = Decision.DECISION_SKIP if chance < 0.05 else self._truth(held[0])
            votes.append(Vote(record_id=held[0], decision=decision, note=generator.randbytes(self.note_bytes).hex()))
            voted.append(held[0])
        if voted and (chance > 0.85 or not held):
            votes.append(Vote(record_id=voted.pop(generator.randrange(len(voted))), decision=Decision.DECISION_RETRACT))
        stored = votes and self._call(name, api.SubmitVotesRequest(session=session.name, reviewer=name, votes=votes))
        served = self._call(name, ask)
        held[:] = [each.record.record_id for each in served.candidates]
        if stored and not served.stale and served.ranking_version >= stored.version:
            with self._wake:
                if sent > self._since:
                    self._fresh.setdefault(name, time.time())
        else:
            # Stale answers can come at once, and must not use up the review.
            time.sleep(4 * _LEAST_PAUSE)

    def _lead(self, name, session, generator):
        """Settles what stands in the way of a stop, stores the stop, and unsettles it again."""
        progress, rule = self._call(name, api.GetProgressRequest(session=session.name)), generator.choice(RULES)
        voted, counts = session.voted[name], progress.counts
        if session.stops >= _STOPS_PER_SESSION or counts.unseen + counts.pending < 10:
            self._open_next(generator)
        elif getattr(progress, rule).safe_to_stop:
            session.stops += bool(self._call(name, api.CreateStopRequest(session=session.name, rule=rule)))
            taken_back = [voted.pop(generator.randrange(len(voted))) for _ in range(min(len(voted), 3))]
            self._adjudicate(session, dict.fromkeys(taken_back, Decision.DECISION_RETRACT))
            self._call(name, api.GetProgressRequest(session=session.name))
        else:
            listed = self._call(name, api.ListRecordsToReadRequest(session=session.name, rule=rule))
            page = [] if listed.stale else listed.record_ids[:15]
            voted += page
            self._adjudicate(session, {record_id: self._truth(record_id) for record_id in page})
            self._call(name, api.GetProgressRequest(session=session.name))

    def _adjudicate(self, session, decisions):
        votes = [Vote(record_id=each, decision=said, adjudicating=True) for each, said in decisions.items()]
        if votes:
            self._call("lead", api.SubmitVotesRequest(session=session.name, reviewer="lead", votes=votes))

    def _tend(self, name, session, generator):
        chance = generator.random()
        if chance < 0.35:
            writes = [call for call in self._caller.history.calls[-500:] if hasattr(call.request, "request_id")]
            self._call(name, generator.choice([call for call in writes if call.answer]).request, is_repeat=True)
        elif chance < 0.55:
            if imported := self._call(name, self._file(session, generator)).import_name:
                session.imports.append(imported)
        elif chance < 0.75 and session.imports:
            undone = session.imports.pop(generator.randrange(len(session.imports)))
            self._call(name, api.DeleteImportRequest(name=undone, force=True))
        elif chance > 0.85:
            scores = [
                OutsideScore(record_id=each, score=generator.randrange(8) + 4 * self.review.is_relevant(each))
                for each in generator.sample(self.review.ids[:_RECORDS], 60)
            ]
            self._call(
                name, api.SubmitScoresRequest(session=session.name, source=SOURCE, label_free=True, scores=scores)
            )
        else:
            self._call(name, api.GetSessionRequest(name=session.name))

    def _file(self, session, generator):
        """Four new records, of which the first comes with a decision."""
        table, tag = csv.writer(text := io.StringIO()), generator.randbytes(4).hex()
        table.writerow(["record_id", "title", "abstract", "label"])
        for row, record in enumerate(generator.sample(self.review.records[_RECORDS:], 4)):
            label = "" if row else int(self.review.is_relevant(record.record_id))
            table.writerow([f"{record.record_id}-{tag}", record.title, record.abstract, label])
        return api.ImportFileRequest(session=session.name, file_name=f"{tag}.csv", content=text.getvalue().encode())

    def _open_next(self, generator):
        settings = Session(
            **self.review.about,
            preset=generator.choice(["default", "words"]),
            votes_per_record=generator.choice([1, 2]),
            lease_duration=timedelta(seconds=generator.choice([3, 10, 600])),
            seed=generator.randrange(1000),
            # At 95%, so small a review would have to be read to its end.
            recall_target=0.8,
            # The checker's model knows only first readings.
            second_reading="SECOND_READING_NONE",
        )
        name = self._call("lead", api.CreateSessionRequest(session=settings)).name
        self._call("lead", api.AddRecordsRequest(session=name, records=self.review.records[:_RECORDS]))
        self._sessions.append(_Screening(name))

    def _truth(self, record_id):
        return self.review.decision(record_id.partition("-")[0])
