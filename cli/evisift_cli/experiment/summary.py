"""From trials to one row a model: means over reviews, and paired tests against the best."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy import stats

from evisift.internal.session.presets import NO_PRIOR, ModelChoice
from evisift_cli.experiment.trials import Result, Setup

SIGNIFICANCE = 0.05
_LOWER_IS_BETTER = frozenset({"loss", "last_rel", "last_rel_percent"})


@dataclass(frozen=True, slots=True)
class Row:
    model: ModelChoice
    # Each review's figures: the mean over its seeds.
    reviews: dict[str, dict[str, float]]
    # The mean over reviews.
    figures: dict[str, float]
    curve: list[float]
    # For each round: the mean and the standard deviation over trials.
    train_seconds_by_round: list[tuple[float, float]]
    # The mean over trials of the total over rounds.
    train_seconds: float
    predict_seconds: float
    # By figure, of a paired t-test against the best row, times the number of such tests. None with a single review.
    p_values: dict[str, float | None] = field(default_factory=dict)
    best_in: list[str] = field(default_factory=list)

    @property
    def representation(self) -> str:
        """With the prior, if there is one, so that no two rows read alike."""
        prior = self.model.prior
        return self.model.representation + ("" if prior == NO_PRIOR else f", prior {Path(prior).name}")


def summarise(results: Mapping[Setup, Result]) -> list[Row]:
    """Trials that were left out count for nothing. What is left out depends on the review and seed, not the model."""
    grouped: dict[ModelChoice, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for setup, result in results.items():
        if not result.left_out:
            grouped[setup.model][setup.review].append(result)
    rows = [_row(model, reviews) for model, reviews in grouped.items()]
    for figure in rows[0].figures if rows else ():
        _compare(rows, figure)
    return rows


def _row(model: ModelChoice, reviews: Mapping[str, Sequence[Result]]) -> Row:
    trials = [result for results in reviews.values() for result in results]
    by_review = {name: _means([result.figures for result in results]) for name, results in reviews.items()}
    curves = [np.mean([result.curve for result in results], axis=0) for results in reviews.values()]
    rounds = zip_longest(*(result.train_seconds for result in trials), fillvalue=np.nan)
    return Row(
        model,
        by_review,
        _means(list(by_review.values())),
        np.mean(curves, axis=0).tolist(),
        [(float(np.nanmean(seconds)), float(np.nanstd(seconds))) for seconds in rounds],
        fmean(sum(result.train_seconds) for result in trials),
        fmean(sum(result.predict_seconds) for result in trials),
    )


def _means(figures: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: fmean(each[name] for each in figures) for name in figures[0]}


def _compare(rows: Sequence[Row], figure: str) -> None:
    best = (min if figure in _LOWER_IS_BETTER else max)(rows, key=lambda row: row.figures[figure])
    for row in rows:
        if row.figures[figure] == best.figures[figure]:
            row.best_in.append(figure)
        p_value = _paired_test([row.reviews[name][figure] - other[figure] for name, other in best.reviews.items()])
        row.p_values[figure] = None if p_value is None else min(1.0, p_value * max(1, len(rows) - 1))


def _paired_test(differences: Sequence[float]) -> float | None:
    if len(differences) < 2:
        return None
    # With no spread the t statistic is undefined.
    if np.ptp(differences) < 1e-12:
        return 1.0 if abs(differences[0]) < 1e-12 else 0.0
    return float(stats.ttest_1samp(differences, 0).pvalue)
