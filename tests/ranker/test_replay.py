"""The replay, with a model that always ranks by position."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evisift.internal.session.labels import State
from evisift.internal.session.records import Record
from evisift_ranker.stopping.calibration import builtin_past_reviews
from evisift_ranker.stopping.replay import Replay
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.statuses import RecordStatuses
from evisift_ranker.stopping.traits import tie_breakers, unreadable
from tests.support.learning import Screening
from tests.support.stops import FOREIGN

SIZE = 600
GOAL = builtin_past_reviews().goal("words", 0.95, 0.95)


class Replayed:
    def __init__(self):
        self.shown = []
        self._replay = Replay(self._score, np.zeros(SIZE, np.uint64))

    def _score(self, drawn, relevant):
        self.shown.append((drawn.tolist(), relevant.tolist()))
        return -np.arange(SIZE, dtype=np.float32)

    def order(self, statuses, rule="strict"):
        return [*self._replay.walk(statuses, RULES[rule], GOAL)][-1].order.tolist()


def statuses(included, withdrawn=(), others=State.EXCLUDED):
    state, kept = np.full(SIZE, others, np.int8), np.zeros(SIZE, np.int8)
    state[list(included)] = State.INCLUDED
    kept[list(withdrawn)], state[list(withdrawn)] = state[list(withdrawn)], State.WITHDRAWN
    return RecordStatuses(state, kept, np.zeros(SIZE, bool))


@settings(max_examples=15)
@given(st.sets(st.integers(0, 150), max_size=80), st.sampled_from([*RULES]))
def test_it_ends_at_the_first_record_at_which_the_rule_says_stop(included, rule):
    given_labels = statuses(included)
    says_stop = (GOAL.is_met(RULES[rule].p_value(given_labels.urn(np.arange(n)), GOAL)) for n in range(1, SIZE + 1))
    first = next(length for length, stop in enumerate(says_stop, 1) if stop)
    order = Replayed().order(given_labels, rule)
    assert order[:first] == [*range(first)]
    missed_too_many = len(included.difference(range(first))) >= given_labels.urn(np.arange(first)).misses(0.95)
    assert (len(order) > first) == missed_too_many


def test_the_model_is_shown_only_the_labels_of_records_that_it_drew():
    replayed, included = Replayed(), {*range(0, 120, 2), 590}
    order = replayed.order(statuses(included))
    assert 590 not in order
    assert all(
        (drawn, shown) == (order[: len(drawn)], [at in included for at in drawn]) for drawn, shown in replayed.shown
    )


def test_an_exclusion_costs_no_fit_and_an_inclusion_only_later_ones():
    replayed = Replayed()
    order = replayed.order(statuses(range(60), others=State.UNSEEN))
    replayed.shown.clear()
    assert replayed.order(statuses(range(60))) == order
    assert replayed.shown == []
    assert replayed.order(statuses([*range(60), 100])) == Replayed().order(statuses([*range(60), 100]))
    assert min(len(drawn) for drawn, _ in replayed.shown) > 100


@pytest.mark.parametrize("rule", RULES)
def test_a_cluster_that_the_team_found_and_the_replay_missed_is_drawn(rule):
    plain = Replayed().order(statuses(range(60)), rule)
    assert Replayed().order(statuses([*range(60), *range(590, 593)]), rule) == plain
    longer = Replayed().order(statuses([*range(60), *range(590, 594)]), rule)
    assert longer[: len(plain) + 4] == [*plain, 590, 591, 592, 593]
    assert len(longer) > len(plain) + 4


@settings(max_examples=25)
@given(st.sets(st.integers(0, 200), min_size=20, max_size=90), st.randoms(), st.sampled_from([*RULES]))
def test_withdrawing_includes_never_shortens_the_way(included, generator, rule):
    fewer = statuses(included, generator.sample(sorted(included), generator.randint(1, len(included))))
    assert len(Replayed().order(fewer, rule)) >= len(Replayed().order(statuses(included), rule))


def traits(*titles):
    screening = Screening(records=[Record(str(at), title) for at, title in enumerate(titles)])
    return screening.learner.prepare_replay(screening.name, screening.version)[1]


def test_ties_follow_the_text_and_the_seed_and_not_the_order_of_adding():
    titles = [f"Study {n}" for n in range(50)]
    ties = tie_breakers(traits(*titles), 0)
    assert tie_breakers(traits(*reversed(titles)), 0).tolist() == ties.tolist()[::-1]
    assert tie_breakers(traits(*titles, "One more"), 0)[:50].tolist() == ties.tolist()
    assert np.argsort(tie_breakers(traits(*titles), 1)).tolist() != np.argsort(ties).tolist()
    # Copies of one text must not come in the order of adding either.
    assert 10 < np.argsort(tie_breakers(traits(*["Editorial"] * 50), 0))[:25].mean() < 40


def test_languages_are_told_and_english_is_not_mistaken_for_another():
    english = [
        "Ranibizumab injections",
        "",
        "12 345",
        "Zinc\x00 and the “common” cold\x85 in adults: a randomised trial",
    ]
    assert [code.decode() for code in traits(*FOREIGN.values(), "Падения").language] == [*FOREIGN, "ru"]
    assert not unreadable(traits(*english), ["en"], []).any()
    assert unreadable(traits(*(f"{text} {text}" for text in FOREIGN.values())), ["en"], ["en", "es"]).tolist() == [
        code == "es" for code in FOREIGN
    ]


def test_after_new_criteria_it_looks_for_includes_unlike_those_found():
    def score(drawn, relevant):
        # The new topic lies at the end, and comes first only when the old includes are taken as irrelevant.
        return np.arange(SIZE, dtype=np.float32) * (1 if len(drawn) > 100 and not relevant[:60].any() else -1)

    def order(included, **changes):
        given = replace(statuses(included), **changes)
        drawn = Replay(score, np.zeros(SIZE, np.uint64)).order(given, RULES["calibrated"], GOAL)
        assert GOAL.is_met(RULES["calibrated"].p_value(given.urn(drawn), GOAL))
        return drawn.tolist()

    plain = order([*range(60), 540, 580])
    assert {540, 580}.isdisjoint(plain)
    assert {*plain, *range(460, 600)} <= set(order([*range(60), 540, 580], criteria_changed=True))
    assert 80 <= len(order(range(60), criteria_changed=True)) - len(plain) < 100
