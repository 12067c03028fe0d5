"""Learning from finished reviews with each left out in turn, for the built-in calibration and for the benchmarks."""

import hashlib
from collections.abc import Mapping, Sequence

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

# Two reviews that share more of either's relevant records than this are left out together.
_MOST_SHARED = 0.1


class LeftOut:
    """Priors take long to learn, so they are kept in the cache folder until the prior from all reviews changes."""

    def __init__(self, reviews: Sequence[Review], embedder: Embedder) -> None:
        self._embedder = embedder
        self._finished = {each.pool.name: each for each in as_finished(reviews)}
        self._relevant = {review.name: _relevant_titles(review) for review in reviews}
        self.prior_from_all = self._train(list(self._finished))

    def others(self, name: str) -> list[str]:
        """The reviews that may be learned from when this one is scored."""
        own = self._relevant[name]
        return [
            other
            for other, titles in self._relevant.items()
            if other != name and len(own & titles) <= _MOST_SHARED * min(len(own), len(titles))
        ]

    def prior(self, name: str) -> bytes:
        others = self.others(name)
        key = hashlib.blake2b(self.prior_from_all + repr(others).encode(), digest_size=16).hexdigest()
        path = default_cache_dir() / "left-out" / f"{key}.prior"
        if not path.exists():
            content = self._train(others)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        return path.read_bytes()

    def replayed_labels(
        self, review: Review, preset: str, scores: Mapping[str, Mapping[int, float]] | None = None
    ) -> NDArray[np.bool_]:
        """In the order of its replay, with a prior that has not seen it."""
        engine = LocalEngine(self._embedder, fall_back=False, prior=load_prior(self.prior(review.name)))
        with engine.session(review.records, review.question, choose_model(preset), criteria=review.criteria) as session:
            session.add_scores(scores or {})
            session.label(dict(enumerate(review.labels)))
            order = engine.ranker.replay_order(session.name)
        return np.array(review.labels, bool)[order]

    def _train(self, names: Sequence[str]) -> bytes:
        return WordsPrior.train(map(self._finished.__getitem__, names), self._embedder, Training()).to_file().to_bytes()


def _relevant_titles(review: Review) -> set[str]:
    return {" ".join(words(record.title)) for record, label in zip(review.records, review.labels, strict=True) if label}
