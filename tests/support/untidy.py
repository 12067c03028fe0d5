"""Ways of screening, with true votes only, in which a stop that read the history came too soon or never."""

from functools import cache

import numpy as np

from evisift import Session
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record as LocalRecord
from evisift_cli.local import LocalEngine
from evisift_ranker.stopping.calibration import builtin_past_reviews
from evisift_ranker.stopping.rules import RULES as REGISTERED
from evisift_ranker.stopping.urn import Urn
from tests.support.screening import RETRACT, next_ids, real_review, screen, vote
from tests.support.stops import (
    RULES,
    Review,
    is_safe,
    noisy_review,
    screen_to_stop,
    settled_progress,
)


@cache
def tidily_screened(name=None, real_data=None):
    """A review, and for each rule the records that its replay draws, worked out from all the labels with no gateway."""
    review = Review(*real_review(real_data, name)) if name else noisy_review()
    records = [LocalRecord(each.record_id, each.title, each.abstract) for each in review.records]
    labels, engine = np.array([*map(review.is_relevant, review.ids)]), LocalEngine()
    with engine.session(records, model=choose_model("words"), **review.about) as session:
        session.label(dict(enumerate(labels)))
        order = engine.ranker.prepared(session.name).unstopped_order()
    goal, hits, drawn = builtin_past_reviews().goal("words", 0.95, 0.95), np.flatnonzero(labels[order]), {}
    for name, rule in REGISTERED.items():
        urns = (Urn.after(n, hits[hits < n], int(np.sum(hits < n)), len(order)) for n in range(1, len(order) + 1))
        stop = next(urn.draws for urn in urns if goal.is_met(rule.p_value(urn, goal)))
        drawn[name] = {review.ids[position] for position in order[:stop]}
    return review, drawn


def lead_casts_the_includes(gateway, client, session, review):
    served = next_ids(client, session, "ana", 20)
    review.cast(client, session, filter(review.is_relevant, served), "lead")
    review.cast(client, session, [each for each in served if not review.is_relevant(each)])
    return served


def lead_skims_the_ranking(gateway, client, session, review):
    top = [candidate.record.record_id for candidate in client.list_ranking(session)][:40]
    review.cast(client, session, skimmed := [*filter(review.is_relevant, top)], "lead")
    return skimmed + screen(client, session, "ana", review.is_relevant, batch=20, until=len)


def leases_lapse(gateway, client, session, review):
    served = next_ids(client, session, "ana", 20)
    review.cast(client, session, [each for each in served if not review.is_relevant(each)])
    gateway.let_pass(1801)
    review.cast(client, session, filter(review.is_relevant, served), "ben")
    return served


def pages_come_includes_first(gateway, client, session, review):
    served = next_ids(client, session, "ana", 100)
    review.cast(client, session, sorted(served, key=review.is_relevant, reverse=True))
    return served


def leases_are_retracted_first(gateway, client, session, review):
    served = next_ids(client, session, "ana", 20)
    for each in filter(review.is_relevant, served):
        vote(client, session, "ana", each, RETRACT)
    review.cast(client, session, served)
    return served


def the_sampler_starts_at_random(gateway, client, session, review):
    at_random = settled_progress(client, session).counts.unseen > 0.7 * len(review.records)
    client.update_session(Session(name=session, overrides={"sampler": "random" if at_random else "relevance"}))
    return screen(client, session, "ana", review.is_relevant, batch=20, until=len)


def includes_are_withdrawn(gateway, client, session, review):
    read = screen(client, session, "ana", review.is_relevant, batch=20, until=len)
    if latest := [*filter(review.is_relevant, read)][-2:]:
        client.withdraw_records(session, latest)
    return read


WAYS = (
    lead_casts_the_includes,
    lead_skims_the_ranking,
    leases_lapse,
    pages_come_includes_first,
    leases_are_retracted_first,
    the_sampler_starts_at_random,
    includes_are_withdrawn,
)


def assert_safe_only_after_a_tidy_teams_reading(gateway, client, tidy, step):
    (review, drawn), read = tidy, set()
    session = review.start(client)
    for rule in reversed(RULES):
        while not is_safe(client, session, rule):
            more = step(gateway, client, session, review)
            assert more
            read.update(more)
        # The strict rule's stop is also the calibrated one's.
        assert read >= drawn[rule] or read >= drawn["strict"]
        assert review.recall(read) >= 0.95


def assert_next_records_wastes_little(client, tidy):
    review, drawn = tidy
    session = review.start(client)
    read = screen_to_stop(client, session, review.is_relevant, batch=5)
    assert len(read) <= len(drawn["calibrated"]) + 0.03 * len(review.records)
    assert {each.serving.sampler for each in client.list_votes(session)} == {"relevance", "gap"}
