"""The replay, with a model that always ranks by position."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evisift.internal.session.labels import State
from evisift.internal.session.ports.sessions import RecordText
from evisift_ranker.stopping.calibration import builtin_past_reviews
from evisift_ranker.stopping.replay import Replay
from evisift_ranker.stopping.rules import RULES
from evisift_ranker.stopping.standings import Standings
from evisift_ranker.stopping.traits import Traits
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

    def order(self, standings, rule="strict"):
        return np.concatenate([*self._replay.batches(standings, RULES[rule], GOAL)]).tolist()


def standings(included, withdrawn=(), others=State.EXCLUDED):
    state, kept = np.full(SIZE, others, np.int8), np.zeros(SIZE, np.int8)
    state[list(included)] = State.INCLUDED
    kept[list(withdrawn)], state[list(withdrawn)] = state[list(withdrawn)], State.WITHDRAWN
    return Standings(state, kept, np.zeros(SIZE, bool))


@settings(max_examples=15)
@given(st.sets(st.integers(0, 150), max_size=80), st.sampled_from([*RULES]))
def test_it_ends_at_the_first_record_at_which_the_rule_says_stop(included, rule):
    given_labels = standings(included)
    says_stop = (GOAL.is_met(RULES[rule].p_value(given_labels.urn(np.arange(n)), GOAL)) for n in range(1, SIZE + 1))
    first = next(length for length, stop in enumerate(says_stop, 1) if stop)
    order = Replayed().order(given_labels, rule)
    assert order[:first] == [*range(first)]
    missed_too_many = len(included.difference(range(first))) >= given_labels.urn(np.arange(first)).misses(0.95)
    assert (len(order) > first) == missed_too_many


def test_the_model_is_shown_only_the_labels_of_records_that_it_drew():
    replayed, included = Replayed(), {*range(0, 120, 2), 590}
    order = replayed.order(standings(included))
    assert 590 not in order
    assert all(
        (drawn, shown) == (order[: len(drawn)], [at in included for at in drawn]) for drawn, shown in replayed.shown
    )


def test_an_exclusion_costs_no_fit_and_an_inclusion_only_later_ones():
    replayed = Replayed()
    order = replayed.order(standings(range(60), others=State.UNSEEN))
    replayed.shown.clear()
    assert replayed.order(standings(range(60))) == order
    assert replayed.shown == []
    assert replayed.order(standings([*range(60), 100])) == Replayed().order(standings([*range(60), 100]))
    assert min(len(drawn) for drawn, _ in replayed.shown) > 100


@pytest.mark.parametrize("rule", RULES)
def test_a_cluster_that_the_team_found_and_the_replay_missed_is_drawn(rule):
    plain = Replayed().order(standings(range(60)), rule)
    assert Replayed().order(standings([*range(60), *range(590, 593)]), rule) == plain
    longer = Replayed().order(standings([*range(60), *range(590, 594)]), rule)
    assert longer[: len(plain) + 4] == [*plain, 590, 591, 592, 593]
    assert len(longer) > len(plain) + 4


@settings(max_examples=25)
@given(st.sets(st.integers(0, 200), min_size=20, max_size=90), st.randoms(), st.sampled_from([*RULES]))
def test_withdrawing_includes_never_shortens_the_way(included, generator, rule):
    fewer = standings(included, generator.sample(sorted(included), generator.randint(1, len(included))))
    assert len(Replayed().order(fewer, rule)) >= len(Replayed().order(standings(included), rule))


def traits(*titles):
    return Traits().updated([RecordText(at, title, "", ()) for at, title in enumerate(titles)], len(titles))


def test_ties_follow_the_text_and_the_seed_and_not_the_order_of_adding():
    titles = [f"Study {n}" for n in range(50)]
    ties = traits(*titles).ties(0)
    assert traits(*reversed(titles)).ties(0).tolist() == ties.tolist()[::-1]
    assert traits(*titles, "One more").ties(0)[:50].tolist() == ties.tolist()
    assert np.argsort(traits(*titles).ties(1)).tolist() != np.argsort(ties).tolist()
    # Copies of one text must not come in the order of adding either.
    assert 10 < np.argsort(traits(*["Editorial"] * 50).ties(0))[:25].mean() < 40


def test_languages_are_told_and_english_is_not_mistaken_for_another():
    english = [
        "Ranibizumab injections",
        "",
        "12 345",
        "Zinc\x00 and the “common” cold\x85 in adults: a randomised trial",
    ]
    assert [code.decode() for code in traits(*FOREIGN.values(), "Падения").language] == [*FOREIGN, "ru"]
    assert not traits(*english).unreadable(["en"], []).any()
    assert traits(*FOREIGN.values()).unreadable(["en"], ["en", "es"]).tolist() == [code == "es" for code in FOREIGN]
