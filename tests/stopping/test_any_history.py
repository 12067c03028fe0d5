"""The stop is a function of the records and their labels, however a team came by them."""

import csv
import random
import re

import pytest

from evisift import Record, Session, Vote
from tests.support.screening import EXCLUDE, INCLUDE, MAYBE, RETRACT, SKIP, new_session, next_ids
from tests.support.stops import RULES, noisy_review, screen_to_stop, settled_progress, to_read


def what_is_said(client, session):
    progress = settled_progress(client, session)
    for verdict in (progress.strict, progress.calibrated):
        # It also counts the readings, which these histories do not share.
        verdict.statement = re.sub(
            r" (Of the exclusions|Single screening)[^.]*\.| among the records .* included", "", verdict.statement
        )
    return (
        progress.strict,
        progress.calibrated,
        progress.relevant_left,
        [to_read(client, session, rule) for rule in RULES],
    )


def add_untidily(client, session, review, decided, generator, folder):
    """In several searches, one of them a file that brings the decisions on `decided`."""
    first, second = sorted(generator.sample(range(1, len(review.records)), 2))
    client.add_records(session, review.records[:first])
    next_ids(client, session, "early", 5)
    with (folder / "search.csv").open("w", newline="") as file:
        rows = [
            (
                each.record_id,
                each.title,
                each.abstract,
                int(review.is_relevant(each.record_id)) if each.record_id in decided else "",
            )
            for each in review.records[first:second]
        ]
        csv.writer(file).writerows([("record_id", "title", "abstract", "label"), *rows])
    client.import_file(session, folder / "search.csv")
    client.add_records(session, review.records[second:])
    return decided.intersection(review.ids[first:second])


def untidy_history(gateway, client, review, labelled, generator, folder):
    """A session that ends with true labels on `labelled` and no vote elsewhere."""
    dual = generator.random() < 0.5
    session = new_session(client, question="Something else", preset="words", votes_per_record=1 + dual)
    imported = add_untidily(
        client, session, review, set(generator.sample(labelled, len(labelled) // 3)), generator, folder
    )
    # One reader's file settles nothing in a dual session.
    imported = set() if dual else imported
    client.update_session(Session(name=session, **review.about), wording_only=True)
    waiting = generator.sample([each for each in labelled if each not in imported], len(labelled) - len(imported))
    if generator.random() < 0.5:
        waiting.sort(key=review.is_relevant, reverse=generator.random() < 0.5)

    def mistake():
        votes = [
            Vote(record_id=each, decision=generator.choice([INCLUDE, EXCLUDE, MAYBE, SKIP]))
            for each in generator.sample(review.ids, 9)
        ]
        client.submit_votes(session, "trainee", votes)
        client.get_progress(session)
        client.withdraw_votes(session, "trainee")

    def retract_leased():
        for each in next_ids(client, session, "visitor", 4):
            client.submit_votes(session, "visitor", [Vote(record_id=each, decision=RETRACT)])

    def withdraw_and_restore():
        some = generator.sample(review.ids, 15)
        client.withdraw_records(session, some)
        client.get_progress(session)
        client.withdraw_records(session, some, restore=True)

    def change_sampler():
        sampler = generator.choice(["random", "uncertainty", "schedule", "relevance"])
        client.update_session(Session(name=session, overrides={"sampler": sampler}))

    events = [mistake, retract_leased, withdraw_and_restore, change_sampler, lambda: gateway.let_pass(2000)]
    events += [lambda: next_ids(client, session, "sitter", 7), lambda: client.get_progress(session)]
    restart_at = generator.randrange(len(waiting) + 1)
    while waiting:
        size = generator.randint(1, 60)
        page, waiting = waiting[:size], waiting[size:]
        if generator.random() < 0.3:
            review.cast(client, session, page, "lead", adjudicating=True)
        else:
            for reviewer in generator.sample(["ana", "ben", "cy"], 1 + dual):
                review.cast(client, session, page, reviewer)
        for event in generator.sample(events, 2):
            event()
        if len(waiting) < restart_at <= len(waiting) + len(page):
            gateway.restart()
    return session


@pytest.mark.parametrize("seed", range(8))
def test_two_histories_with_the_same_labels_get_the_same_verdicts(gateway, client, tmp_path, seed):
    generator, review = random.Random(seed), noisy_review(250, 35, seed)
    tidy = review.start(client)
    order = screen_to_stop(client, tidy, review.is_relevant, RULES[seed % 2], batch=20)
    if seed >= 4:
        # Short of the stop, and with some reading elsewhere.
        tidy, order = (
            review.start(client),
            [*dict.fromkeys(order[: -generator.randint(25, 40)] + generator.sample(review.ids, 10))],
        )
        review.cast(client, tidy, order)
    expected = what_is_said(client, tidy)
    assert expected[seed % 2].safe_to_stop == (seed < 4)
    assert 0 < expected[seed % 2].p_value < 1
    assert what_is_said(client, untidy_history(gateway, client, review, order, generator, tmp_path)) == expected


def test_the_order_of_adding_makes_no_difference(client, review):
    session, shuffled = (
        review.start(client),
        review._replace(records=random.Random(0).sample(review.records, 400)).start(client),
    )
    review.cast(client, shuffled, screen_to_stop(client, session, review.is_relevant))
    for rule in RULES:
        assert getattr(settled_progress(client, shuffled), rule) == getattr(settled_progress(client, session), rule)


@pytest.mark.parametrize(
    "model",
    [
        {"preset": "bm25"},
        {"preset": "bert-lr"},
        {"preset": "default"},
        {"overrides": {"normalize_text": True, "prior": "none"}},
    ],
)
def test_any_other_model_or_one_without_its_encoder_replays_with_words(client, review, model):
    words, other = review.start(client), review.start(client, **model)
    review.cast(client, other, screen_to_stop(client, words, review.is_relevant))
    assert what_is_said(client, other) == what_is_said(client, words)
    assert "model 'words'" in settled_progress(client, other).calibrated.statement


def test_it_makes_no_difference_which_copy_of_a_paper_has_the_votes(client):
    review = noisy_review(200, 30)
    copies = [Record(record_id=f"{each.record_id}-copy", title=each.title) for each in review.records]
    sessions = [review._replace(records=review.records + copies).start(client) for _ in range(2)]
    for session in sessions:
        for each in review.ids[:120]:
            client.set_duplicate(session, f"{each}-copy", each)
        client.withdraw_records(session, [f"{each}-copy" for each in review.ids[120:]])
    read = screen_to_stop(client, sessions[0], review.is_relevant)
    votes = [
        Vote(record_id=f"{each}-copy" if each in review.ids[:120] else each, decision=review.decision(each))
        for each in read
    ]
    client.submit_votes(sessions[1], "ana", votes)
    assert settled_progress(client, sessions[1]).calibrated == settled_progress(client, sessions[0]).calibrated
