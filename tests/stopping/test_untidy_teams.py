"""Ways of screening, with true votes only, in which a stop that read the history came too soon or never."""

from functools import cache

import numpy as np
import pytest

from evisift import Record, Session, Vote
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record as LocalRecord
from evisift_cli.local import LocalEngine
from evisift_ranker.stopping.calibration import builtin_past_reviews
from evisift_ranker.stopping.rules import RULES as REGISTERED
from evisift_ranker.stopping.urn import Urn
from tests.support.screening import MAYBE, RETRACT, SKIP, next_ids, real_review, refused, screen, vote
from tests.support.stops import (
    FOREIGN,
    RULES,
    Review,
    finish,
    is_safe,
    noisy_review,
    screen_to_stop,
    settled_progress,
    to_read,
)


@cache
def tidily_screened(name, real_data):
    """A review, and for each rule the records that its replay draws, worked out from all the labels with no gateway."""
    review = Review(*real_review(real_data, name)) if real_data else noisy_review()
    records = [LocalRecord(each.record_id, each.title, each.abstract) for each in review.records]
    labels, engine = np.array([*map(review.is_relevant, review.ids)]), LocalEngine()
    with engine.session(records, model=choose_model("words"), **review.about) as session:
        session.label(dict(enumerate(labels)))
        order = engine.ranker.replay_order(session.name)
    goal, hits, drawn = builtin_past_reviews().goal("words", 0.95, 0.95), np.flatnonzero(labels[order]), {}
    for name, rule in REGISTERED.items():
        urns = (Urn.after(n, hits[hits < n], int(np.sum(hits < n)), len(order)) for n in range(1, len(order) + 1))
        stop = next(urn.draws for urn in urns if goal.is_met(rule.p_value(urn, goal)))
        drawn[name] = {review.ids[position] for position in order[:stop]}
    return review, drawn


@pytest.fixture
def tidy(request):
    return tidily_screened(request.param, None if request.param == "made-up" else request.getfixturevalue("real_data"))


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


ON_REAL_REVIEWS = {
    lead_casts_the_includes: "cohen-oral-hypoglycemics",
    lead_skims_the_ranking: "cohen-oral-hypoglycemics",
    leases_lapse: "cohen-oral-hypoglycemics",
    pages_come_includes_first: "cohen-nsaids",
    leases_are_retracted_first: "cohen-nsaids",
    the_sampler_starts_at_random: "cohen-nsaids",
    includes_are_withdrawn: "cohen-nsaids",
}


@pytest.mark.parametrize(
    ("step", "tidy"),
    [(step, name) for step, real in ON_REAL_REVIEWS.items() for name in ("made-up", real)],
    indirect=["tidy"],
)
def test_a_team_is_safe_only_once_it_has_read_all_that_a_tidy_one_reads(gateway, client, tidy, step):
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


@pytest.mark.parametrize("tidy", ["made-up", "cohen-nsaids"], indirect=True)
def test_next_records_leads_to_the_stop_with_little_waste(client, tidy):
    review, drawn = tidy
    session = review.start(client)
    read = screen_to_stop(client, session, review.is_relevant, batch=5)
    assert len(read) <= len(drawn["calibrated"]) + 0.03 * len(review.records)
    assert {each.serving.sampler for each in client.list_votes(session)} == {"relevance", "gap"}


def test_a_platform_with_its_own_queue_reaches_the_stop(client, review):
    session = review.start(client)
    for _ in range(8):
        review.cast(client, session, [each.record.record_id for each in client.list_ranking(session)][:10])
    for rule in reversed(RULES):
        assert (
            getattr(settled_progress(client, session), rule).records_to_read == len(to_read(client, session, rule)) > 0
        )
        finish(client, session, review.is_relevant, rule)
        progress = settled_progress(client, session)
        assert (getattr(progress, rule).safe_to_stop, getattr(progress, rule).records_to_read) == (True, 0)
        assert progress.counts.unseen > 40


@pytest.fixture
def stopped(client, review):
    session = review.start(client, criteria="Randomised trials of zinc in adults with coldz")
    return session, screen_to_stop(client, session, review.is_relevant)


def test_one_more_record_or_a_mended_typo_reopens_little(client, review, stopped):
    session, _ = stopped
    client.add_records(session, [Record(record_id="late", title="Zinc lozenges for colds")])
    assert not is_safe(client, session)
    reopened = finish(client, session, {"late", *review.relevant}.__contains__)
    assert "late" in reopened
    assert len(reopened) <= 0.04 * len(review.records)
    client.update_session(Session(name=session, criteria="Randomised trials of zinc in adults with colds"))
    assert len(finish(client, session, review.is_relevant)) <= 0.04 * len(review.records)
    assert is_safe(client, session)


@pytest.mark.parametrize(
    ("decision", "says"),
    [
        (MAYBE, "1 conflict or maybe to settle"),
        (SKIP, "1 record that was skipped or needs a second vote"),
        (RETRACT, "1 unread record"),
    ],
)
def test_the_statement_and_the_list_name_the_one_record_in_the_way(client, review, stopped, decision, says):
    session, order = stopped
    blocking, before = next(each for each in order if not review.is_relevant(each)), settled_progress(client, session)
    vote(client, session, "ana", blocking, decision)
    verdict = settled_progress(client, session).calibrated
    assert (verdict.safe_to_stop, verdict.records_to_read, to_read(client, session)) == (False, 1, [blocking])
    assert verdict.p_value >= 0.05
    assert f"In the way: {says}." in verdict.statement
    review.cast(client, session, [blocking])
    assert settled_progress(client, session).calibrated == before.calibrated


def test_leases_held_at_the_stop_change_nothing_and_the_estimate_agrees_with_it(client, stopped):
    session, _ = stopped
    before = settled_progress(client, session)
    assert len(next_ids(client, session, "console", 3)) == 3
    assert settled_progress(client, session) == before
    assert before.counts.included / (before.counts.included + before.relevant_left.high) >= 0.95


def test_the_statement_names_unsettled_votes_outside_the_replay(client, stopped):
    session, _ = stopped
    vote(client, session, "ben", [*client.list_ranking(session)][-1].record.record_id, MAYBE)
    assert settled_progress(client, session).calibrated.statement.endswith("1 had votes that were not yet settled.")


def test_changed_votes_end_a_safe_stop(client, review, stopped):
    session, order = stopped
    client.submit_votes(session, "ana", [Vote(record_id=each, decision="DECISION_INCLUDE") for each in order[-40::3]])
    assert not is_safe(client, session)


def test_a_withdrawn_group_keeps_one_label_and_a_live_one_is_drawn_once(client, review, stopped):
    session, order = stopped
    first = next(record for record in review.records if record.record_id in review.relevant.intersection(order[:10]))
    client.add_records(session, [Record(record_id="copy", title=first.title, abstract=first.abstract)])
    client.set_duplicate(session, "copy", first.record_id)
    finish(client, session, review.is_relevant)
    client.withdraw_records(session, [first.record_id])
    assert "copy" in to_read(client, session)
    finish(client, session, {"copy", *review.relevant}.__contains__)
    client.withdraw_records(session, ["copy"])
    finish(client, session, review.is_relevant)
    statement = settled_progress(client, session).calibrated.statement
    assert "not counting 2 withdrawn records" in statement
    assert "(of them, 1 withdrawn since)" in statement


def test_records_in_other_languages_must_be_read_unless_they_are_ineligible(client, review):
    foreign = [Record(record_id=code, title=text[:20], abstract=text) for code, text in FOREIGN.items()]
    review = review._replace(records=review.records + foreign, relevant=review.relevant | {*FOREIGN})
    session = review.start(client)
    while set(ids := to_read(client, session)) != {*FOREIGN}:
        review.cast(client, session, [each for each in ids if each not in FOREIGN][:20])
    verdict = settled_progress(client, session).calibrated
    assert (verdict.safe_to_stop, verdict.p_value, verdict.records_to_read) == (False, 1, 5)
    assert "5 records in a language that the model cannot read" in verdict.statement
    assert set(next_ids(client, session, "ana", 5)) == {*FOREIGN}

    updated = client.update_session(Session(name=session, eligible_languages=["EN-gb", " de"]))
    assert updated.eligible_languages == ["de", "en"]
    assert "de" in to_read(client, session)
    assert "That includes 1 record in a language" in settled_progress(client, session).calibrated.statement
    finish(client, session, review.is_relevant)
    assert "cannot read (1) was screened" in settled_progress(client, session).calibrated.statement
    with refused("INVALID_ARGUMENT", "session.eligible_languages[1]", "ISO 639-1"):
        client.update_session(Session(name=session, eligible_languages=["en", "German"]))


@pytest.mark.parametrize("goal", [{"confidence": 0.99}, {"recall_target": 0.995}])
def test_a_goal_that_cannot_be_calibrated_is_said_to_be_strict(client, review, goal):
    session = review.start(client, **goal)
    review.cast(client, session, to_read(client, session)[:30])
    progress = settled_progress(client, session)
    assert progress.calibrated.p_value == progress.strict.p_value
    assert to_read(client, session) == to_read(client, session, "strict")
    assert "cannot be calibrated" in progress.calibrated.statement
