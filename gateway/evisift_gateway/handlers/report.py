"""PRISMA counts, the recall curve, the reviewers' agreement and the random samples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from sqlalchemy import select

from evisift.internal.session import labels
from evisift.internal.session.labels import State
from evisift.internal.session.progress import second_readings
from evisift.internal.store.reader import progress_since
from evisift.internal.store.schema import record_states
from evisift.v1 import progress_pb2 as progress
from evisift.v1 import screening_pb2 as api
from evisift_gateway.handlers.prisma import prisma
from evisift_gateway.handlers.samples import sample_message
from evisift_gateway.store import samples
from evisift_gateway.store.transactions import SessionView


def get(view: SessionView, request: api.GetReportRequest) -> progress.Report:
    read = view.connection.execute(
        select(*record_states.c["position", "state", "standing"])
        .where(record_states.c.session_id == view.session.id, record_states.c.read_order > 0)
        .order_by(record_states.c.read_order)
    ).all()
    labelled = [row for row in read if labels.LABELLED.holds(row.state)]
    boxes = prisma(view, labelled)
    sampled = [sample_message(view, sample) for sample in samples.every(view)]
    records = list(progress_since(view.connection, view.session, 0))
    in_pool = (row for row in read if labels.POOLED.holds(row.state))
    return progress.Report(
        version=view.session.version,
        prisma=boxes,
        included_at=[rank for rank, row in enumerate(labelled, 1) if row.state == State.INCLUDED],
        agreements=_agreements(labels.stored_votes(row.standing) for row in in_pool),
        samples=sampled,
        second_readings=second_readings([each.state for each in records], [each.read_again for each in records]),
    )


def _agreements(standings: Iterable[Sequence[labels.CurrentVote]]) -> Iterator[progress.Agreement]:
    tables: dict[tuple[str, str], Counter[tuple[int, int]]] = defaultdict(Counter)
    for standing in standings:
        for first, second in combinations(sorted(labels.judgements(standing)), 2):
            tables[first.reviewer, second.reviewer][first.decision, second.decision] += 1
    for (first_reviewer, second_reviewer), table in sorted(tables.items()):
        total = table.total()
        agreed = sum(count for (one, other), count in table.items() if one == other)
        # Out of total squared: how often the two would agree if each voted at their own rates, at random.
        by_chance = sum(table[left] * table[right] for left in table for right in table if left[0] == right[1])
        yield progress.Agreement(
            first_reviewer=first_reviewer,
            second_reviewer=second_reviewer,
            record_count=total,
            agreed_count=agreed,
            kappa=(agreed * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None,
        )
