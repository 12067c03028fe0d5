"""How one trial is run, under each protocol."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift_cli.experiment.trials import Protocol, Result, Setup
from evisift_cli.local import LocalEngine, LocalSession
from evisift_cli.simulation.figures import all_figures, recall_at
from evisift_cli.simulation.held_out import learn_in_rounds, split_pool
from evisift_cli.simulation.reviews import Review
from evisift_cli.simulation.whole_pool import screen
from evisift_learner.priors.base import Training
from evisift_learner.priors.global_model import GlobalModel


def has_both_classes(review: Review) -> bool:
    return len(set(review.labels)) == 2


def run_trial(engine: LocalEngine, setup: Setup, reviews: Mapping[str, Review]) -> Result:
    """`reviews` holds the trial's own and, for the global model, those to learn from."""
    review = reviews[setup.review]
    if not has_both_classes(review):
        return Result(left_out=f"it has no {'irrelevant' if review.labels[0] else 'relevant'} record")
    if setup.protocol is Protocol.GLOBAL:
        return _leave_one_out(engine, setup, review, [other for other in reviews.values() if other is not review])
    with engine.session(
        review.records, review.question, setup.model, criteria=review.criteria, seed=setup.seed
    ) as session:
        return _held_out(session, review, setup.seed) if setup.protocol is Protocol.PAPER else _pool(session, review)


def train_global_model(engine: LocalEngine, setup: Setup, reviews: Sequence[Review]) -> bytes:
    training = Training(setup.model.representation, setup.model.classifier, setup.seed)
    return engine.train_prior(GlobalModel.kind, list(filter(has_both_classes, reviews)), training)


def _held_out(session: LocalSession, review: Review, seed: int) -> Result:
    split = split_pool(len(review.labels), seed)
    if problem := split.problem(review.labels):
        return Result(left_out=problem)
    orders = []
    # Keyed by the count of labels: a small pool runs out before the last round, and nothing is fitted after that.
    fits = {}
    for each in learn_in_rounds(session, review.labels, split):
        orders.append(np.take(review.labels, each.ranking.positions))
        fits[len(each.read)] = _fit_seconds(session)
    return _result(orders[-1], list(fits.values()), [recall_at(labels, 10) for labels in orders])


def _pool(session: LocalSession, review: Review) -> Result:
    fits: list[tuple[float, float]] = []
    read = screen(session, review.labels, ask_rules=False, on_batch=lambda *_: fits.append(_fit_seconds(session)))
    return _result(np.take(review.labels, read.order), fits)


def _leave_one_out(engine: LocalEngine, setup: Setup, review: Review, others: Sequence[Review]) -> Result:
    """The review is ranked once, by a session that has the model as its prior and not one label."""
    model = choose_model("words", prior=engine.add_prior(train_global_model(engine, setup, others)))
    with engine.session(review.records, review.question, model, criteria=review.criteria) as session:
        order = session.rank(Listing.EVERYTHING).positions
    return _result(np.take(review.labels, order), [])


def _fit_seconds(session: LocalSession) -> tuple[float, float]:
    scores = session.scores()
    return scores.train_cpu_seconds, scores.predict_cpu_seconds


def _result(labels: NDArray[np.bool_], fits: Sequence[tuple[float, float]], curve: list[float] | None = None) -> Result:
    """`labels` are in ranked order. The curve is by default the recall after each percent of them."""
    curve = curve or [recall_at(labels, percent * len(labels) // 100) for percent in range(101)]
    return Result(all_figures(labels), "", curve, [train for train, _ in fits], [predict for _, predict in fits])
