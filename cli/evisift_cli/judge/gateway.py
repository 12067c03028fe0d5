"""Records from a session, and scores back to it."""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from evisift import ApiError, Client, OutsideScore, Record, RecordState, Session
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.runtime.settings import default_cache_dir
from evisift_cli.judge.answer import Judgement
from evisift_cli.target import Target
from evisift_cli.terminal import say

# The client retries until its time is up, so a short timeout makes a wrong address fail soon.
_FIRST_CALL_SECONDS = 10
_NOT_SCREENED = (RecordState.RECORD_STATE_DUPLICATE, RecordState.RECORD_STATE_WITHDRAWN)


class GatewaySession:
    def __init__(self, target: Target, name: str, source: str) -> None:
        self._target = target
        self.name = name if name.startswith("sessions/") else f"sessions/{name}"
        self.source = source

    def journal_path(self) -> Path:
        return default_cache_dir() / "judge" / f"{hashlib.sha256(self.name.encode()).hexdigest()[:16]}.sqlite"

    def read(self) -> tuple[Session, list[Record]]:
        """Includes labelled records: the ranker weighs the source by them, and leaving them out would leak labels."""
        with self._client("read", _FIRST_CALL_SECONDS) as client:
            session = client.get_session(self.name)
            # Makes the gateway check the source's name before any call to the model is paid for.
            next(client.list_scores(self.name, self.source), None)
        with self._client("read") as client:
            return session, [each.record for each in client.list_records(self.name) if each.state not in _NOT_SCREENED]

    def submit(self, record_ids: Collection[str], judgements: Mapping[str, Judgement], *, replace: bool) -> None:
        with self._client("submit to") as client:
            held = {
                each.record_id: Judgement(each.score, list(each.reasons))
                for each in client.list_scores(self.name, self.source)
            }
            if replace and held:
                client.delete_scores(self.name, self.source)
                held = {}
            # Only what is new, since every write makes the session rank and replay again.
            if scores := [
                OutsideScore(record_id=record_id, score=judgement.score, reasons=judgement.reasons)
                for record_id, judgement in judgements.items()
                if held.get(record_id) != judgement
            ]:
                client.submit_scores(self.name, self.source, scores, label_free=True)
        if left := sum(each in held and each not in judgements for each in record_ids):
            say(f"Records that keep the score of an earlier run: {left:,}. To drop those scores, add --replace.")

    @contextmanager
    def _client(self, verb: str, timeout: float = 60) -> Iterator[Client]:
        try:
            with self._target.client(timeout) as client:
                yield client
        except ApiError as error:
            hint = " The key is read from EVISIFT_API_KEY." if error.code.name == "UNAUTHENTICATED" else ""
            raise EvisiftError(f"Cannot {verb} {self.name} at {self._target.address}. {error}{hint}") from None
