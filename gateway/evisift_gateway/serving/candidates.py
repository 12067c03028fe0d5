"""Ranked records as a reviewer sees them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Row

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.ports.learner import Learner
from evisift.v1 import resources_pb2 as resources
from evisift_gateway.requests.messages import record_message, score_message
from evisift_gateway.serving.rankings import WAIT_SHARE
from evisift_gateway.store import records, states
from evisift_gateway.store import scores as outside_scores
from evisift_gateway.store.transactions import SessionView, Transactions

_EXPLAIN_SECONDS = 5


def candidates(view: SessionView, positions: Sequence[int], scores: Sequence[float]) -> list[resources.Candidate]:
    found = records.by_position(view, positions)
    # A record that was excluded on its title stands for its group, even once a duplicate brings the abstract.
    if copies := states.copies_with_abstracts(view, {at for at in found if not found[at].abstract.strip()}):
        fuller = records.by_position(view, set(copies.values()))
        found |= {at: replace(found[at], abstract=fuller[copy].abstract) for at, copy in copies.items()}
    # Extra fields stay behind: an imported file's notes may hold a colleague's decision.
    return [
        resources.Candidate(record=record_message(found[position], extra_fields=False), score=score)
        for position, score in zip(positions, scores, strict=True)
    ]


def similar_records(view: SessionView, nearest: Sequence[tuple[int, float]]) -> list[resources.SimilarRecord]:
    names = records.names(view, [position for position, _ in nearest])
    return [
        resources.SimilarRecord(record_id=names[position].record_id, title=names[position].title, similarity=cosine)
        for position, cosine in nearest
    ]


class Explainer:
    def __init__(self, transactions: Transactions, learner: Learner) -> None:
        self._transactions = transactions
        self._learner = learner

    def explain(
        self, tenant: str, session: Row[Any], positions: Sequence[int], into: Sequence[resources.Candidate]
    ) -> None:
        """Add each candidate's explanation, if the learner answers in time. Screening goes on without."""
        with suppress(EvisiftError):
            with deadlines.within(deadlines.at_most(_EXPLAIN_SECONDS, WAIT_SHARE)):
                explanations = self._learner.explain(session.key, positions) if positions else ()
            with self._transactions.view(tenant, session) as view:
                for candidate, explanation in zip(into, explanations, strict=True):
                    candidate.explanation.CopyFrom(
                        resources.Explanation(
                            terms_for=_terms(explanation.terms_for),
                            terms_against=_terms(explanation.terms_against),
                            similar_included=similar_records(view, explanation.similar_included),
                        )
                    )
                by_position = dict(zip(positions, into, strict=True))
                for row in outside_scores.of_records(view, positions):
                    candidate = by_position[row.position]
                    candidate.explanation.outside_scores.append(score_message(candidate.record.record_id, row))


def _terms(weights: Sequence[tuple[str, float]]) -> list[resources.WeightedTerm]:
    return [resources.WeightedTerm(term=term, weight=weight) for term, weight in weights]
