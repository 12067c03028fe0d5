"""How one trial is run, under each protocol."""

from collections.abc import Mapping, Sequence

import numpy as np

from evisift.internal.session.ports.learner import Scores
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
    fits: dict[int, Scores] = {}
    for each in learn_in_rounds(session, review.labels, split):
        orders.append(np.take(review.labels, each.ranking.positions))
        fits[len(each.read)] = session.scores()
    return Result(
        all_figures(orders[-1]),
        curve=[recall_at(labels, 10) for labels in orders],
        train_seconds=[fit.train_cpu_seconds for fit in fits.values()],
        predict_seconds=[fit.predict_cpu_seconds for fit in fits.values()],
    )


def _pool(session: LocalSession, review: Review) -> Result:
    seconds: list[tuple[float, float]] = []

    def note_fit(*_: object) -> None:
        scores = session.scores()
        seconds.append((scores.train_cpu_seconds, scores.predict_cpu_seconds))

    order = screen(session, review.labels, ask_rules=False, on_batch=note_fit).order
    return _whole_order([review.labels[position] for position in order], seconds)


def _leave_one_out(engine: LocalEngine, setup: Setup, review: Review, others: Sequence[Review]) -> Result:
    """The review is ranked once, by a session that has the model as its prior and not one label."""
    model = choose_model("words", prior=engine.add_prior(train_global_model(engine, setup, others)))
    with engine.session(review.records, review.question, model, criteria=review.criteria) as session:
        order = session.rank(Listing.EVERYTHING).positions
    return _whole_order([review.labels[position] for position in order], [])


def _whole_order(labels: Sequence[bool], seconds: Sequence[tuple[float, float]]) -> Result:
    found = np.cumsum([0, *labels])
    return Result(
        all_figures(labels),
        curve=(found[np.arange(101) * len(labels) // 100] / found[-1]).tolist(),
        train_seconds=[train for train, _ in seconds],
        predict_seconds=[predict for _, predict in seconds],
    )
