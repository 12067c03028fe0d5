"""What a platform does beside its reviewers' votes: it adds records, and polls progress."""

import random
import uuid
from collections.abc import Callable, Sequence
from functools import partial

from evisift import Record
from evisift.v1 import screening_pb2 as api
from evisift_cli.loadtest.calls import Caller, Load, Timing
from evisift_cli.loadtest.generated import generated_pool
from evisift_cli.loadtest.sessions import LoadedSession

_STOCK_RECORDS = 200
# A source puts the added records in an import of their own, so they can be listed without the others.
_SOURCE = "evisift loadtest"


def other_calls(sessions: Sequence[LoadedSession], load: Load) -> list[Callable[[Caller], None]]:
    """The loops that add records and poll progress. Each needs a thread of its own."""
    work: list[Callable[..., None]] = [_poll_progress] if load.poll_seconds else []
    if load.add_seconds:
        # Made beforehand, so that making them takes no time from the reviewers.
        work.append(partial(_add_records, generated_pool(_STOCK_RECORDS, load.seed, len(sessions)).records))
    return [
        partial(each, session, random.Random(f"{load.seed} {number} {kind}"))
        for number, session in enumerate(sessions)
        for kind, each in enumerate(work)
    ]


def _add_records(stock: Sequence[Record], session: LoadedSession, chance: random.Random, caller: Caller) -> None:
    for due in caller.schedule(caller.load.add_seconds, chance):
        text, unique = chance.choice(stock), uuid.uuid4().hex
        # The title is made unique, or the server would find the record's vector in its cache.
        record = Record(record_id=f"loadtest-{unique}", title=f"{text.title} {unique}", abstract=text.abstract)
        request = api.AddRecordsRequest(session=session.name, records=[record], source=_SOURCE, request_id=unique)
        if (stored := caller.call(caller.stub.AddRecords, request)) is not None:
            caller.seen.added.append(Timing(due, caller.now() - due))
            session.added.append((stored.import_name, record.record_id))


def _poll_progress(session: LoadedSession, chance: random.Random, caller: Caller) -> None:
    for due in caller.schedule(caller.load.poll_seconds, chance):
        if (progress := caller.call(caller.stub.GetProgress, api.GetProgressRequest(session=session.name))) is not None:
            caller.seen.polled.append(Timing(due, caller.now() - due))
            caller.seen.stale_progress.append(progress.stale)
