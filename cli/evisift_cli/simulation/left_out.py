"""Learning from finished reviews with each left out in turn, for the built-in calibration and for the benchmarks."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.settings import default_cache_dir
from evisift.internal.session.ports.embedder import Embedder
from evisift.internal.session.presets import choose_model
from evisift.internal.text.terms import words
from evisift_cli.files import replacing
from evisift_cli.local import LocalEngine, as_finished
from evisift_cli.simulation.reviews import Review
from evisift_learner.priors.base import Training
from evisift_learner.priors.registry import load_prior
from evisift_learner.priors.words import WordsPrior
from evisift_ranker.stopping.calibration import (
    PastReviews,
    builtin_past_reviews,
    closest_calls,
    slip_calls_by_review,
    thinned,
)
from evisift_ranker.stopping.replayer import Prepared

# Two reviews that share more of either's relevant records than this are left out together.
_MOST_SHARED = 0.1


class LeftOut:
    """Priors take long to learn, so they are kept in the cache folder until the prior from all reviews changes."""

    def __init__(self, reviews: Sequence[Review], embedder: Embedder) -> None:
        self._embedder, self._reviews = embedder, {review.name: review for review in reviews}
        self._finished = {each.pool.name: each for each in as_finished(reviews)}
        self._relevant = {review.name: _relevant_titles(review) for review in reviews}
        self._own_calls = cache(lambda name, preset: closest_calls(self.replayed_labels(self._reviews[name], preset)))
        self.prior_from_all = self._train(list(self._finished))

    def others(self, *names: str) -> list[str]:
        """The reviews that may be learned from when these are scored."""

        def overlaps(name: str, other: str) -> bool:
            own, titles = self._relevant[name], self._relevant[other]
            return name == other or len(own & titles) > _MOST_SHARED * min(len(own), len(titles))

        return [other for other in self._relevant if not any(overlaps(name, other) for name in names)]

    def prior(self, *names: str) -> bytes:
        others = self.others(*names)
        key = hashlib.blake2b(self.prior_from_all + repr(others).encode(), digest_size=16).hexdigest()
        path = default_cache_dir() / "left-out" / f"{key}.prior"
        if not path.exists():
            content = self._train(others)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        return path.read_bytes()

    @contextmanager
    def prepared(
        self, review: Review, preset: str, scores: Mapping[str, Mapping[int, float]] | None = None
    ) -> Iterator[Prepared]:
        """The replay of its true labels, with a prior that has not seen it."""
        engine = LocalEngine(self._embedder, fall_back=False, prior=load_prior(self.prior(review.name)))
        with engine.session(review.records, review.question, choose_model(preset), criteria=review.criteria) as session:
            session.add_scores(scores or {})
            session.label(dict(enumerate(review.labels)))
            yield engine.ranker.prepared(session.name)

    def replayed_labels(
        self, review: Review, preset: str, scores: Mapping[str, Mapping[int, float]] | None = None
    ) -> NDArray[np.bool_]:
        with self.prepared(review, preset, scores) as prepared:
            return np.array(review.labels, bool)[prepared.unstopped_order()]

    def past_reviews(self, preset: str, *names: str) -> PastReviews:
        """The built-in calibration, less the closest calls of these reviews and of those that overlap them."""
        others, slip_calls = self.others(*names), slip_calls_by_review()
        calls = [list(row) for row in builtin_past_reviews().calls[preset]]
        for left_out in self._reviews.keys() - others:
            for row, own in zip(calls, self._own_calls(left_out, preset), strict=True):
                # Another processor's rounding may have moved it a little.
                del row[np.abs(np.log(np.array(row)[:, 0] / own.statistic)).argmin()]
        return PastReviews({preset: calls}, thinned(slip_calls[other] for other in others))

    def _train(self, names: Sequence[str]) -> bytes:
        return WordsPrior.train(map(self._finished.__getitem__, names), self._embedder, Training()).to_file().to_bytes()


def _relevant_titles(review: Review) -> set[str]:
    return {" ".join(words(record.title)) for record, label in zip(review.records, review.labels, strict=True) if label}
