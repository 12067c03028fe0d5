"""One sitting: ask about the likeliest record until it is safe to stop."""

from collections import Counter
from collections.abc import Collection

from evisift import Client, Decision, Vote
from evisift.v1.progress_pb2 import STOP_STATUS_CURRENT, Progress, Stop, StoppingRule
from evisift_colrev import terminal
from evisift_colrev.dataset import UNREAD_REASON, Dataset
from evisift_colrev.mirror import mirror, open_session, send_second_reading
from evisift_colrev.settings import Settings

DECISIONS_COMMIT = "Prescreen: manual screen (evisift)"


class Screening:
    def __init__(
        self, client: Client, dataset: Dataset, settings: Settings, reviewer: str, split: Collection[str]
    ) -> None:
        self._client = client
        self._dataset = dataset
        self._rule = settings.rule
        self._reviewer = reviewer
        self._split = set(split)
        self._session = open_session(client, settings)
        self._skips: Counter[str] = Counter()

    def run(self) -> None:
        self._dataset.include_flagged()
        mirror(self._client, self._session, self._dataset, self._split)
        is_reading_on = False
        while True:
            progress = self._client.get_progress(self._session)
            verdict = self._verdict(progress)
            if verdict.safe_to_stop and not self._split and not (is_reading_on and self._waiting_ids()):
                if self._offer_stop(progress) or not self._waiting_ids():
                    return
                is_reading_on = True
            candidates = self._candidates(progress, is_reading_on)
            if not candidates and self._split:
                terminal.say("The stop needs no more of this split. Merge the splits and run `colrev prescreen`.")
                return
            if not candidates:
                terminal.say("No record is waiting, and no stop holds yet. Run `colrev prescreen` again.")
                terminal.say(verdict.statement)
                return
            is_counted = not (progress.stale or verdict.safe_to_stop)
            left = verdict.records_to_read + verdict.records_to_read_again
            countdown = f"about {left} to the stop" if is_counted else f"{len(candidates)} unread"
            self._ask_about(self._likeliest(candidates), countdown)

    def _verdict(self, progress: Progress) -> StoppingRule:
        return progress.strict if self._rule == "strict" else progress.calibrated

    def _waiting_ids(self) -> list[str]:
        return [key for key in self._dataset.waiting_ids() if not self._split or key in self._split]

    def _candidates(self, progress: Progress, is_reading_on: bool) -> list[str]:
        """The records that the stop needs, or all that wait if the person would have to wait for that list."""
        if (is_reading_on or progress.stale or progress.counting) and (waiting := self._waiting_ids()):
            return waiting
        to_read = self._client.list_records_to_read(self._session, self._rule)
        if to_read.stale:
            return self._waiting_ids()
        needed = set(to_read.record_ids)
        if not self._split and (count := self._dataset.bring_back(needed)):
            terminal.say(
                f"The stop now needs {count} of the records that were set aside unread. They are waiting again."
            )
        # A split's colleague may have decided otherwise in their clone, so second readings wait for the merge.
        again = [] if self._split else list(to_read.record_ids_to_read_again)
        return [key for key in self._waiting_ids() if key in needed] or again

    def _likeliest(self, candidates: list[str]) -> str:
        """A skipped record returns after all the others."""
        ranks = {key: rank for rank, key in enumerate(self._client.list_ranked_ids(self._session).record_ids)}
        return min(candidates, key=lambda key: (self._skips[key], ranks.get(key, len(ranks))))

    def _ask_about(self, record_id: str, countdown: str) -> None:
        terminal.show(self._dataset.record(record_id), countdown)
        answer = terminal.ask("Include this record?", "yes", "no", "skip")
        if answer == "skip":
            self._skips[record_id] += 1
            return
        is_first_reading, include = record_id in self._dataset.waiting_ids(), answer == "yes"
        # The dataset first: if the vote is then lost, the next sitting sends it.
        if is_first_reading or include:
            self._dataset.decide(record_id, include=include)
        vote = Vote(record_id=record_id, decision=Decision.DECISION_INCLUDE if include else Decision.DECISION_EXCLUDE)
        if is_first_reading:
            self._client.submit_votes(self._session, self._reviewer, [vote])
        else:
            send_second_reading(self._client, self._session, self._reviewer, vote)

    def _offer_stop(self, progress: Progress) -> bool:
        """Whether the prescreen has ended in a stored stop."""
        waiting_count, stored = len(self._waiting_ids()), self._stored_stop(progress)
        terminal.say(self._verdict(progress).statement)
        if unprepared_count := self._dataset.unprepared_count():
            terminal.say(f"This leaves out {unprepared_count} records that have not reached md_processed.")
        if stored and not waiting_count:
            terminal.say(f"The stop {stored.name} still holds.")
            return True
        consequence = f", and exclude the {waiting_count} waiting records as '{UNREAD_REASON}'" if waiting_count else ""
        if terminal.ask(f"Store this stop{consequence}?", "accept", "continue") == "continue":
            return False
        # Another clone may have voted meanwhile, and the stop must rest on this dataset alone.
        mirror(self._client, self._session, self._dataset, self._split)
        stop = stored or self._client.create_stop(self._session, self._rule)
        # Two commits, so that git credits the person with their decisions only.
        self._dataset.commit(DECISIONS_COMMIT, by_person=True)
        with terminal.uninterrupted():
            self._dataset.set_aside_waiting()
            message = f"Prescreen: set aside unread records (evisift)\n\n{stop.name}: {stop.statement}\n"
            self._dataset.commit(message, by_person=False)
        terminal.say(f"Stored the stop {stop.name}.")
        return True

    def _stored_stop(self, progress: Progress) -> Stop | None:
        """The latest stop, if a new one would say the same."""
        for stop in list(self._client.list_stops(self._session))[-1:]:
            is_current = (stop.rule, stop.status) == (self._rule, STOP_STATUS_CURRENT)
            if is_current and stop.statement.startswith(self._verdict(progress).statement):
                return stop
        return None
