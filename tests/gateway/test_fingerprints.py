"""What a stored stop is held to: its fingerprint, its archive, and what the team has found since."""

import copy
import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from evisift import OutsideScore, Record, Session
from evisift.internal.session import fingerprints
from evisift.v1.progress_pb2 import StopStatus
from evisift_gateway.archive import stop_checks
from evisift_gateway.archive.history import History
from evisift_gateway.archive.lines import PARSER
from tests.support.gateway import one_store
from tests.support.screening import EXCLUDE, INCLUDE, RETRACT, made_up, refused, round_trip, states, vote
from tests.support.stops import finish, noisy_review, verified

REVIEW = noisy_review(200, 30)


@pytest.fixture
def stopped(client):
    session = REVIEW.start(client, criteria="Trials")
    scores = [OutsideScore(record_id=each, score=REVIEW.is_relevant(each)) for each in REVIEW.ids]
    client.submit_scores(session, "judge", scores, label_free=True)
    finish(client, session, REVIEW.is_relevant, page=40)
    client.create_stop(session, "calibrated")
    return session


def in_state(client, session, wanted):
    return [each for each, state in states(client, session).items() if state == wanted]


def status(client, session, folder):
    """Of the first stop, once ListStops, verify, PRISMA and a copy of the session have been seen to agree."""
    stop, prisma = next(client.list_stops(session)), client.get_report(session).prisma
    word = StopStatus.Name(stop.status).removeprefix("STOP_STATUS_").lower()
    moved = next(client.list_stops(round_trip(client, session, folder)))
    [checked] = verified(folder / "first.gz", int(word == "refuted"))
    assert (checked["intact"], checked["status"], checked["fingerprint"]) == (True, word, stop.fingerprint)
    assert checked["status_reason"] == stop.status_reason == moved.status_reason
    assert prisma.ineligible_by_automation == (prisma.unread if word == "current" else 0)
    return f"{word} {stop.status_reason}".strip()


def test_an_archive_without_a_stop_does_not_verify(client, session, tmp_path):
    client.export_session(session, tmp_path / "archive")
    assert verified(tmp_path / "archive", 1) == []


def test_a_stop_is_current_until_its_records_labels_or_criteria_change(client, stopped, tmp_path):
    client.rename_reviewer(stopped, "lead", "reviewer-1")
    client.update_session(Session(name=stopped, criteria="Only trials"), wording_only=True)
    client.submit_scores(stopped, "judge", [OutsideScore(record_id="r0", score=0.5)], label_free=True)
    assert status(client, stopped, tmp_path) == "current"
    names, scores = "renamed since (1)", "outside scores, which have changed"
    assert [scores in each or names in each for each in verified(tmp_path / "first.gz", 0)[0]["not_checked"]] == [
        True
    ] * 2

    client.update_records(stopped, [Record(record_id="r0", title="Something else")])
    added = client.add_records(stopped, made_up(2, 900), source="Late").import_name
    vote(client, stopped, "ben", unread := in_state(client, stopped, "unseen")[1], EXCLUDE)
    client.update_session(Session(name=stopped, criteria="Cohorts"))
    assert status(client, stopped, tmp_path) == (
        "outdated Since the stop, 2 records are added, 1 record is edited, 1 record is in another state, "
        "the question or criteria have changed."
    )
    client.update_records(stopped, REVIEW.records[:1])
    client.delete_import(added)
    vote(client, stopped, "ben", unread, RETRACT)
    client.update_session(Session(name=stopped, criteria="Trials"))
    assert status(client, stopped, tmp_path) == "current"


@one_store
def test_later_includes_among_its_own_records_refute_it(client, stopped, tmp_path):
    first, second, *_ = in_state(client, stopped, "unseen")
    client.add_records(stopped, made_up(6, 900))
    for record_id in (first, "r901", "r902", "r903", "r904"):
        vote(client, stopped, "ben", record_id, INCLUDE)
    assert status(client, stopped, tmp_path).startswith("outdated")
    client.set_duplicate(stopped, "r901", second)
    assert status(client, stopped, tmp_path) == (
        "refuted The team has since included 2 more of its records, so recall at the stop was at most 93.7%, "
        "under its target of 95%."
    )
    assert "That stop is refuted." in client.get_methods(stopped).text
    client.update_session(Session(name=stopped, criteria="Any design"))
    assert status(client, stopped, tmp_path).startswith("outdated")


def test_two_people_who_press_at_once_store_one_stop(client, session):
    for record_id in states(client, session):
        vote(client, session, "ana", record_id, EXCLUDE)
    version = client.get_session(session).version
    with ThreadPoolExecutor() as pool:
        answers = [*pool.map(client.create_stop, [session] * 4, ["strict"] * 4)]
    assert answers == [*client.list_stops(session)] * 4
    assert client.get_session(session).version == version + 1
    vote(client, session, "ana", "r0", INCLUDE)
    assert client.create_stop(session, "strict").name == f"{session}/stops/2"


@one_store
def test_a_reviewer_may_be_renamed_while_a_stop_is_being_stored(client, session, tmp_path, monkeypatch):
    def rename_first(*arguments, digest=stop_checks.digest):
        client.rename_reviewer(session, "ana", "reviewer-1")
        return digest(*arguments)

    for record_id in states(client, session):
        vote(client, session, "ana", record_id, EXCLUDE)
    with monkeypatch.context() as patched:
        patched.setattr(stop_checks, "digest", rename_first)
        client.create_stop(session, "strict")
    assert status(client, session, tmp_path) == "current"


def every(kind, **changes):
    return lambda lines: [line.update(changes) for line in lines if line.get("type") == kind]


def forged(alter):
    """By someone who then works out the fingerprint again."""

    def forge(lines):
        alter(stop := lines[-2])
        history = History(PARSER.validate_json(json.dumps(line)) for line in lines[1:])
        old, stop["digest"] = stop["digest"], stop_checks.digest(history, history.stops[0].proof, stop["create_time"])
        stop["claim"]["statement"] = stop["claim"]["statement"].replace(
            *map(fingerprints.shortened, (old, stop["digest"]))
        )

    return forge


def call_the_unread_duplicates(stop):
    counts, states = stop["claim"]["counts"], stop["evidence"]["states"].replace("1", "6")
    counts[0], counts[5] = 0, counts[0]
    order = [position for position, state in enumerate(states) if state != "6"]
    stop["evidence"].update(states=states, order=order)
    stop["claim"].update(p_value=0.0, replayed_count=len(order))


def invent_a_calibration(stop):
    stop["evidence"]["calibration"], stop["claim"]["p_value"] = [0.95, [1.0] * 999], 0.001


def drop_the_fingerprint(lines):
    lines[-2]["claim"]["statement"] = lines[-2]["claim"]["statement"].partition(" The stop's fingerprint")[0]


@one_store
def test_neither_verify_nor_an_import_takes_an_altered_archive(client, stopped, tmp_path):
    client.export_session(stopped, path := tmp_path / "archive")
    original = [*map(json.loads, gzip.decompress(path.read_bytes()).splitlines())]
    sessions = [*client.list_sessions()]
    for alter, says in [
        (every("record", title="Another paper"), "the fingerprint differs"),
        (every("vote", note="Never said"), "the fingerprint differs"),
        (every("vote", create_time=10**15), "the fingerprint differs"),
        (every("vote", reviewer="An expert"), "its reviewers"),
        (every("score", score=0.5), "outside scores"),
        (every("stop", create_time=10**15), "the fingerprint differs"),
        (drop_the_fingerprint, "lost its fingerprint"),
        (forged(call_the_unread_duplicates), "which the archive has in its pool"),
        (forged(invent_a_calibration), "its calibration"),
    ]:
        alter(lines := copy.deepcopy(original))
        path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))
        [checked] = verified(path, 1)
        assert says in checked["faults"][0]
        with refused("INVALID_ARGUMENT", "data", says):
            client.import_session(path)
    assert [*client.list_sessions()] == sessions
