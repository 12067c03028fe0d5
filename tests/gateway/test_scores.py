"""Outside scores: storing them, the say that they earn, and their part in the stop."""

import random

import pytest

from evisift import OutsideScore, Record
from tests.support.gateway import one_store
from tests.support.screening import EXCLUDE, INCLUDE, made_up, new_session, refused, round_trip, screen, vote
from tests.support.stops import finish, noisy_review, settled_progress, to_read, verify

# The words of this question tell the model nothing, so a good source has much to add.
VAGUE = {"question": "Which of these?", "criteria": ""}


def scored(review, gap, seed=0, scale=1):
    noise = random.Random(seed)
    return [
        OutsideScore(record_id=each, score=scale * (gap * review.is_relevant(each) + noise.gauss()))
        for each in review.ids
    ]


def hard_review():
    """Its labels have nothing to do with its words."""
    review = noisy_review()
    return review._replace(relevant=set(random.Random(1).sample(review.ids, 40)))


def sources(client, session):
    return {each.source: each for each in settled_progress(client, session).score_sources}


@one_store
def test_a_source_gains_or_loses_its_say_as_the_labels_bear_it_out(client):
    review = hard_review()
    session = review.start(client)
    for source, gap in (("good", 3), ("random", 0), ("reversed", -3)):
        client.submit_scores(session, source, scored(review, gap, seed=gap))
    at_first = sources(client, session)
    assert len({each.weight for each in at_first.values()}) == 1
    assert not at_first["good"].HasField("auc")
    order = screen(client, session, "ana", review.is_relevant, until=lambda read: len(read) >= 150)
    now = sources(client, session)
    assert now["good"].weight > 0.4 > at_first["good"].weight > now["random"].weight >= now["reversed"].weight == 0
    assert now["good"].auc > 0.9 > 0.1 > now["reversed"].auc
    # Chance would have found 38%.
    assert review.recall(order) > 0.65


@one_store
def test_only_the_order_of_a_source_counts_and_it_lifts_further_than_it_sinks(client):
    review = noisy_review()
    plain, small, huge = (review.start(client) for _ in range(3))
    client.submit_scores(small, "model", scored(review, 0, scale=1e-9)[:300])
    client.submit_scores(huge, "model", scored(review, 0, scale=1e300)[:300])
    before, after, same = (
        dict(zip(each.record_ids, each.scores, strict=True))
        for each in map(client.list_ranked_ids, (plain, small, huge))
    )
    assert after == same
    moves = [after[each] - before[each] for each in review.ids]
    assert max(moves) > -4 * min(moves) > 0
    assert moves[300:] == pytest.approx([0] * 100, abs=1e-5)


@one_store
def test_the_stop_uses_only_what_has_seen_no_vote_and_says_so(client, tmp_path):
    review = noisy_review(600, 60)
    # The words of a third of the relevant records say nothing.
    review = review._replace(relevant=review.relevant | set(review.ids[::20]))
    plain, leaked, free = (review.start(client) for _ in range(3))
    client.submit_scores(leaked, "model", scored(review, 5)[:200])
    client.submit_scores(leaked, "model", scored(review, 5), label_free=True)
    client.submit_scores(free, "model", scored(review, 5), label_free=True)
    assert not sources(client, leaked)["model"].label_free
    read = {session: finish(client, session, review.is_relevant) for session in (plain, leaked, free)}
    assert read[leaked] == read[plain]
    assert len(read[free]) < 0.9 * len(read[plain])
    assert review.recall(read[free]) >= 0.95
    stop = client.create_stop(free, "calibrated")
    assert stop.score_sources == ["model"]
    assert "outside scores from 'model'" in stop.statement
    assert verify(client, round_trip(client, free, tmp_path), tmp_path) == [True]
    client.delete_scores(free, "model")
    assert to_read(client, free)


def test_scores_are_replaced_listed_explained_and_archived(client, tmp_path):
    session = new_session(client, made_up(4))
    extra = client.add_records(session, made_up(1, 9), source="Wrong").import_name
    client.submit_scores(session, "b", [OutsideScore(record_id=each, score=1) for each in ("r9", "r2", "r1")])
    client.submit_scores(session, "b", [OutsideScore(record_id="r1", score=0, reasons=["Not a trial"])])
    client.submit_scores(session, "a", [OutsideScore(record_id="r1", score=-2.5)], label_free=True)
    client.delete_import(extra)
    copy = round_trip(client, session, tmp_path)
    assert [(each.record_id, each.score) for each in client.list_scores(copy, "b")] == [("r1", 0), ("r2", 1)]
    assert [(each.label_free, each.scored_count) for each in sources(client, copy).values()] == [(True, 1), (False, 2)]
    [explained] = [
        each.explanation for each in client.list_ranking(copy, explain=True) if each.record.record_id == "r1"
    ]
    assert [(each.source, each.reasons) for each in explained.outside_scores] == [("a", []), ("b", ["Not a trial"])]


def test_a_group_has_the_score_of_any_of_its_records(client):
    session = new_session(client, [Record(record_id=each, title="The same words") for each in "abcd"], **VAGUE)
    client.set_duplicate(session, "d", "c")
    client.submit_scores(session, "model", [OutsideScore(record_id="d", score=5), OutsideScore(record_id="a", score=1)])
    assert client.list_ranked_ids(session).record_ids == ["c", "b", "a"]
    vote(client, session, "ana", "c", INCLUDE)
    vote(client, session, "ana", "a", EXCLUDE)
    assert sources(client, session)["model"].auc == 1
    assert sources(client, session)["model"].scored_count == 2


def test_bad_scores_store_nothing(client, session):
    good = OutsideScore(record_id="r0", score=1)
    for bad, code, field in (
        (OutsideScore(record_id="r1", score=float("nan")), "INVALID_ARGUMENT", "scores[1].score"),
        (OutsideScore(record_id="r0", score=2), "INVALID_ARGUMENT", "scores[1].record_id"),
        (OutsideScore(record_id="r1", score=0, reasons=["x" * 1001]), "INVALID_ARGUMENT", "scores[1].reasons[0]"),
        (OutsideScore(record_id="nowhere", score=0), "NOT_FOUND", "scores[1].record_id"),
        (OutsideScore(record_id="r1"), "INVALID_ARGUMENT", "scores[1].score"),
    ):
        with refused(code, field):
            client.submit_scores(session, "model", [good, bad])
    with refused("NOT_FOUND", "source"):
        client.delete_scores(session, "model")
    for number in range(20):
        client.submit_scores(session, f"model {number}", [good])
    with refused("INVALID_ARGUMENT", "source", "20"):
        client.submit_scores(session, "one more", [good])
