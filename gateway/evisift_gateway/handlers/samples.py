"""A random sample of the unread records: a check on the stop that owes nothing to the ranking, or a pilot round."""

from bisect import bisect_left
from typing import Any

import numpy as np
from sqlalchemy import Row

from evisift.internal.runtime import limits
from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import State
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.requests import checks
from evisift_gateway.requests.messages import timestamp
from evisift_gateway.store import records, samples, states
from evisift_gateway.store.transactions import SessionView, SessionWrite

_DEFAULT_SIZE = 100


def create(write: SessionWrite, request: api.CreateSampleRequest) -> progress.Sample:
    size = checks.count("size", request.size, _DEFAULT_SIZE, limits.BATCH_SIZE)
    number, unread = write.session.sample_count + 1, states.positions_in(write, State.UNSEEN, State.UNSEEN)
    limits.check("session", number, limits.SAMPLES_PER_SESSION, "samples", "Use those that it has.")
    if not unread:
        raise PreconditionError("No record is unread, so there is nothing to sample.", reason="NOTHING_UNREAD")
    positions = np.random.default_rng([write.session.seed, number]).permutation(unread)[:size].tolist()
    columns = {"confidence": write.session.confidence, "unread_count": len(unread), "positions": positions}
    [sample] = samples.add(write, [{**columns, "pilot": request.pilot, "create_time": write.now}])
    return sample_message(write, sample)


def sample_message(view: SessionView, sample: Row[Any]) -> progress.Sample:
    unlabelled, relevant, dropped = samples.screening(view, sample)
    unread, size, found = (
        sample.unread_count - dropped,
        len(sample.positions) - dropped,
        records.names(view, unlabelled),
    )
    drawn = f"A random sample of {size:,} was drawn from the {unread:,} unread"
    if sample.pilot:
        missed, statement = None, f"{drawn}, as a pilot round for every reviewer."
    elif unlabelled:
        missed, statement = None, f"{drawn}. Still without a label: {len(unlabelled):,}."
    else:
        missed = missed_at_most(unread, size, relevant, sample.confidence)
        statement = (
            f"{drawn} and screened, with {relevant:,} included. With {100 * sample.confidence:.10g}% confidence, the "
            f"rest held at most {missed:,} relevant (exact hypergeometric bound)."
        )
    return progress.Sample(
        name=f"{view.session.name}/samples/{sample.number}",
        unread_count=unread,
        size=size,
        record_ids=[found[position].record_id for position in unlabelled],
        relevant_count=relevant,
        missed_at_most=missed,
        confidence=sample.confidence,
        pilot=sample.pilot,
        statement=statement,
        create_time=timestamp(sample.create_time),
    )


def missed_at_most(unread: int, size: int, relevant: int, confidence: float) -> int:
    """The most that can be outside the sample before finding so few in it becomes too unlikely."""
    # Imported here because it takes a second to load, and few sessions draw a sample.
    from scipy.stats import hypergeom

    def ruled_out(missed: int) -> bool:
        return bool(hypergeom.cdf(relevant, unread, relevant + missed, size) <= 1 - confidence)

    return bisect_left(range(1, unread - size + 1), True, key=ruled_out)
