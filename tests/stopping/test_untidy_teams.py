"""The stop of teams that screen out of order, change their minds or leave votes unsettled."""

import pytest

from evisift import Record, Session, Vote
from tests.support import untidy
from tests.support.screening import EXCLUDE, INCLUDE, MAYBE, RETRACT, SKIP, next_ids, refused, vote
from tests.support.stops import (
    FOREIGN,
    RULES,
    finish,
    is_safe,
    screen_to_stop,
    settled_progress,
    to_read,
)


@pytest.mark.parametrize("step", untidy.WAYS)
def test_a_team_is_safe_only_once_it_has_read_all_that_a_tidy_one_reads(gateway, client, step):
    untidy.assert_safe_only_after_a_tidy_teams_reading(gateway, client, untidy.tidily_screened(), step)


def test_next_records_leads_to_the_stop_with_little_waste(client):
    untidy.assert_next_records_wastes_little(client, untidy.tidily_screened())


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
    client.update_session(
        Session(name=session, criteria="Randomised trials of zinc in adults with colds"), wording_only=True
    )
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
    vote(client, session, "ben", [*client.list_ranking(session)][-1].record.record_id, SKIP)
    assert settled_progress(client, session).calibrated.statement.endswith("1 had votes that were not yet settled.")


@pytest.mark.parametrize("sign", ["known study", "known duplicate", "one include", "one maybe", "conflict"])
def test_any_sign_of_relevance_is_a_gap_wherever_the_replay_puts_it(client, review, sign):
    session = review.start(client, votes_per_record=2, deduplicate=False)
    finish(client, session, review.is_relevant, page=80)
    *_, other, last = (each.record for each in client.list_ranking(session))
    vote(client, session, "ana", other.record_id, EXCLUDE)
    assert is_safe(client, session)
    if sign.startswith("known"):
        last.title, last.abstract = "Soil bacteria of the tundra", "A made-up survey."
        client.update_records(session, [last])
        client.add_records(session, [Record(record_id="known", title=last.title)], known_studies=True)
    if sign == "known duplicate":
        client.set_duplicate(session, last.record_id, duplicate_of=other.record_id)
    for reviewer, decision in {
        "one include": {"ana": INCLUDE},
        "one maybe": {"ana": MAYBE},
        "conflict": {"ana": EXCLUDE, "ben": INCLUDE},
    }.get(sign, {}).items():
        vote(client, session, reviewer, last.record_id, decision)
    gap = other if sign == "known duplicate" else last
    assert not is_safe(client, session)
    assert gap.record_id in to_read(client, session)
    assert gap.record_id in finish(client, session, review.is_relevant)
    assert is_safe(client, session)


def test_only_a_sure_detection_of_its_language_excuses_a_record(client, review):
    # Model-written. CLD2 takes these for Galician, Guarani and Latin.
    titles = "Fármacos antihistamínicos", "Prevención de la gripe", "Dolor lumbar crónico"
    added = [Record(record_id=title, title=title) for title in titles]
    added.append(Record(record_id="de", title=FOREIGN["de"][:20], abstract=FOREIGN["de"]))
    session = review._replace(records=review.records + added).start(client, eligible_languages=["en", "es"])
    read = finish(client, session, review.is_relevant, page=80)
    assert set(read) >= set(titles)
    assert "cannot read (3) was screened" in settled_progress(client, session).calibrated.statement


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


def test_there_is_an_estimate_when_the_replay_draws_all_and_one_record_was_passed_over(client, review):
    session = review.start(client, recall_target=0.999, confidence=0.9999)
    passed_over = [each for each in to_read(client, session) if not review.is_relevant(each)][40]
    review.cast(client, session, [each for each in review.ids if each != passed_over])
    progress = client.get_progress(session)
    assert (progress.stale, progress.HasField("relevant_left"), progress.strict.records_to_read) == (False, True, 1)
