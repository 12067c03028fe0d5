"""The rules and the calibration, on orders given by hand."""

import numpy as np
import pytest
from buscarpy import calculate_h0
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import hypergeom

from evisift.internal.session.presets import REPLAY_LANGUAGES
from evisift_ranker.stopping.calibration import TARGETS, PastReviews, builtin_past_reviews, by_target, closest_calls
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.urn import Goal, Urn

# A good ranking: 100 relevant records early, then a long dry run.
GOOD = [1, 1, 0] * 50 + [0] * 650


def urn_of(labels, size):
    hits = np.flatnonzero(labels)
    return Urn.after(len(labels), hits, len(hits), size)


def p_values(labels, size, target=0.95, confidence=0.95):
    goal = builtin_past_reviews().goal("default", target, confidence)
    return {name: rule.p_value(urn_of(labels, size), goal) for name, rule in RULES.items()}


def safe(labels, size, target=0.95, confidence=0.95):
    return tuple(map(Goal(target, confidence).is_met, p_values(labels, size, target, confidence).values()))


@settings(max_examples=60)
@given(
    st.lists(st.integers(0, 1), max_size=120),
    st.integers(1, 150),
    st.integers(130, 400),
    st.sampled_from([0.5, 0.8, 0.95, 0.99, 1.0]),
)
def test_strict_equals_buscarpy(early, dry, unseen, target):
    labels = early + [0] * dry
    ours = p_values(labels, len(labels) + unseen, target)
    assert ours["strict"] == pytest.approx(calculate_h0(labels, len(labels) + unseen, target), rel=1e-8)
    assert ours["calibrated"] <= ours["strict"]


@pytest.mark.parametrize("read", [4_000, 9_000, 15_000])
def test_the_search_finds_the_least_of_a_thousand_runs(read):
    labels = np.random.default_rng(0).random(read) < 0.02 + 0.9 * np.exp(-np.arange(read) / 1200)
    runs = np.append(np.flatnonzero(labels[::-1]), read)
    hits, unseen, found = np.arange(len(runs)), 20_000 - read, int(labels.sum())
    # Of the relevant records in an urn, at least `misses` are unseen.
    misses = int(found / 0.8 + 1) - found
    tail = misses + np.arange(found + 1)[:, None]
    least = np.exp(hypergeom.logpmf(tail, unseen + runs, hits + misses, unseen)).sum(axis=0).min()
    assert p_values(labels, 20_000, 0.8)["strict"] == pytest.approx(least, rel=1e-6, abs=0)


@given(st.lists(st.integers(0, 1), max_size=60), st.integers(0, 100), st.integers(1, 200), st.sampled_from([0.8, 0.95]))
def test_no_rule_rises_with_a_dry_draw(early, dry, unseen, target):
    labels = early + [0] * dry
    before, after = (p_values(each, len(labels) + unseen, target) for each in (labels, [*labels, 0]))
    assert all(after[rule] <= before[rule] + 1e-12 for rule in RULES)


def test_a_good_ranking_earns_an_earlier_stop():
    assert safe(GOOD, 2500) == (False, True)
    assert safe(GOOD, 1200) == (True, True)


def test_the_goal_sets_target_and_confidence():
    assert safe(GOOD, 2500, target=0.8) == (True, True)
    assert safe(GOOD, 2500, confidence=0.8) == (True, True)
    assert safe(GOOD, 2500, target=1.0) == (False, False)


@pytest.mark.parametrize(
    ("labels", "target", "confidence"), [(GOOD, 0.995, 0.95), (GOOD, 0.95, 0.99), ([0] * 2300, 0.95, 0.95)]
)
def test_calibrated_is_strict_where_no_finished_review_speaks(labels, target, confidence):
    ours = p_values(labels, 2500, target, confidence)
    assert ours["calibrated"] == ours["strict"] > 0


def test_a_target_between_two_is_held_to_the_higher():
    assert builtin_past_reviews().goal("words", 0.975, 0.95).calibrations[0].recall_target == 0.98


def test_a_review_that_fooled_the_strict_test_uses_up_a_miss():
    past = PastReviews({"any": [[(0.3, 0.5)] * 54 + [(0.9, 0.06)]] * len(TARGETS)})
    assert past.goal("any", 0.95, 0.95).calibrations[0].closest_calls[:2] == (0.3, 0.3)
    assert past.goal("any", 0.95, 0.9).calibrations[0].closest_calls[:2] == (0, 0.3)


def test_each_replaying_preset_is_calibrated_for_every_target():
    calibrations = builtin_past_reviews().calls
    assert calibrations.keys() == REPLAY_LANGUAGES.keys()
    for each in calibrations.values():
        assert len(each) == len(TARGETS)
        assert min(map(len, each)) >= 50


def test_calibration_keeps_its_promise_on_reviews_that_it_has_not_seen():
    generator = np.random.default_rng(0)

    def review():
        # A tenth of the relevant records are ranked no better than chance, which the bare statistic does not expect.
        labels = generator.random(600) < 0.08
        scores = generator.normal(size=600) + 2.5 * labels * (generator.random(600) < 0.9)
        return labels[np.argsort(-scores)]

    past = PastReviews({"any": by_target([closest_calls(review()) for _ in range(39)])})
    for target in (0.8, 0.95, 0.99):
        goal, short = past.goal("any", target, 0.8), 0
        for labels in (review() for _ in range(100)):
            too_soon = [at for found, at in enumerate(np.flatnonzero(labels)) if found / labels.sum() < target]
            short += any(goal.is_met(RULES["calibrated"].p_value(urn_of(labels[:at], 600), goal)) for at in too_soon)
        # One in five is allowed, and far fewer would be reading for nothing.
        assert 8 <= short <= 32


@pytest.mark.parametrize("preset", REPLAY_LANGUAGES)
@given(st.lists(st.integers(0, 1), max_size=80), st.integers(0, 300), st.integers(1, 400))
def test_a_lower_target_never_asks_for_more(preset, early, dry, unseen):
    urn = urn_of(early + [0] * dry, len(early) + dry + unseen)
    goals = (builtin_past_reviews().goal(preset, target, 0.95) for target in (0.8, 0.9, 0.93, 0.95, 0.99, 0.995))
    stops = [goal.is_met(RULES["calibrated"].p_value(urn, goal)) for goal in goals]
    assert stops == sorted(stops, reverse=True)
