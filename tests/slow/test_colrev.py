"""The real CoLRev screens a real review through a running gateway."""

import csv
import gzip
import json
import signal
from collections import Counter

import pytest

from evisift import Decision, RecordState
from tests.slow.colrev_project import Project, Sitting, install_colrev
from tests.support.gateway import RunningGateway
from tests.support.ports import free_port

REVIEW = "synergy-donners-2021"
# While a countdown is late the plug-in follows the ranking, so a busy machine reads a few more records at first.
# At this size the second stop needs a record that was set aside, even after ten more.
LATER_SEARCH_SIZE = 138
WAITING, INCLUDED, EXCLUDED = "md_processed", "rev_prescreen_included", "rev_prescreen_excluded"
SET_ASIDE = f"{EXCLUDED}: unread after evisift stop"


class Review:
    def __init__(self, folder):
        self.question = json.loads((folder / "index.json").read_text(encoding="utf-8"))[REVIEW]["question"]
        with gzip.open(folder / f"{REVIEW}.csv.gz", "rt", encoding="utf-8", newline="") as file:
            rows = {f"R{number:03}": row for number, row in enumerate(csv.DictReader(file))}
        self.relevant = {key for key, row in rows.items() if row["label"] == "1"}
        texts = [(key, {"title": row["title"], "abstract": row["abstract"]}) for key, row in rows.items()]
        self.first_search, self.later_search = dict(texts[:-LATER_SEARCH_SIZE]), dict(texts[-LATER_SEARCH_SIZE:])


@pytest.fixture(scope="module")
def review(real_data):
    return Review(real_data / "reviews")


@pytest.fixture(scope="module")
def unscreened(review, tmp_path_factory):
    project = Project(install_colrev(), tmp_path_factory.mktemp("colrev"))
    project.init()
    project.add_search("first", review.first_search)
    project.colrev("prescreen", "--add", "evisift-colrev", "--params", review.question)
    project.configure(preset="words", rule="calibrated")
    return project


@pytest.fixture
def gateway(tmp_path):
    with RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}") as running:
        yield running


@pytest.fixture
def client(gateway):
    with gateway.client() as opened:
        yield opened


@pytest.fixture
def project(unscreened, gateway, tmp_path):
    return unscreened.copy(tmp_path / "home", EVISIFT_ADDRESS=gateway.address)


def assert_votes_are_the_decisions(client, project):
    states = {Decision.DECISION_INCLUDE: INCLUDED, Decision.DECISION_EXCLUDE: EXCLUDED}
    votes = client.list_votes(project.session, standing_only=True)
    decided = [(key, state) for key, state in project.states().items() if state in states.values()]
    assert {(vote.record_id, states[vote.decision]) for vote in votes} == set(decided)


def test_a_review_is_screened_to_a_stop_and_again_after_a_later_search(project, client, review):
    with Sitting(project) as first:
        first.decide(review.relevant)
        assert "Store this stop" in first.screen
        # One more keystroke of the kind that was just typed a hundred times is no consent.
        first.type("y")
        first.type("continue")
        first.decide(review.relevant, 1)
        first.type("q")
    assert (project.ids_in(SET_ASIDE), list(client.list_stops(project.session))) == (set(), [])

    with Sitting(project) as second:
        second.decide(review.relevant)
        second.type("accept")
    [stop] = client.list_stops(project.session)
    read = {*first.answered, *second.answered}
    unread = review.first_search.keys() - read
    print(f"first stop: read {len(read)}, found {len(read & review.relevant)}, missed {len(unread & review.relevant)}")
    assert project.ids_in(INCLUDED) == read & review.relevant
    assert project.ids_in(EXCLUDED) == read - review.relevant
    assert project.ids_in(SET_ASIDE) == unread
    assert stop.counts.unseen == len(unread) > len(review.first_search) / 5
    assert not unread & review.relevant
    last_commit = project.run("git", "log", "-1", "--format=%an %B")
    assert last_commit.startswith("script:")
    assert f"{stop.name}: {stop.statement}" in last_commit
    assert_votes_are_the_decisions(client, project)
    project.check()

    with Sitting(project) as idle:
        assert "still holds" in " ".join(idle.screen.split())

    project.add_search("later", review.later_search)
    with Sitting(project) as third:
        needed = set(client.list_records_to_read(project.session, "calibrated").record_ids)
        assert needed & unread
        assert needed & unread <= project.ids_in(WAITING)
        assert unread - needed == project.ids_in(SET_ASIDE)
        assert_votes_are_the_decisions(client, project)
        third.decide(review.relevant)
        third.type("a")
    print(f"second stop: read {len(third.answered)}, of them set aside before {len(unread & {*third.answered})}")
    # Only an exclusion is asked about again, and only once.
    times_asked = Counter([*first.answered, *second.answered, *third.answered])
    assert {times_asked[key] for key in review.relevant} == {1}
    assert set(times_asked.values()) == {1, 2}
    assert "by the same person" in stop.statement
    assert unread & {*third.answered}
    read.update(third.answered)
    assert project.ids_in(INCLUDED) == review.relevant
    assert project.ids_in(EXCLUDED) == read - review.relevant
    assert project.ids_in(SET_ASIDE) == project.states().keys() - read
    assert [stop.counts.unseen for stop in client.list_stops(project.session)] == [
        len(unread),
        len(project.ids_in(SET_ASIDE)),
    ]
    assert_votes_are_the_decisions(client, project)
    project.check()


def test_no_decision_is_lost_or_asked_twice_however_a_sitting_ends(project, gateway, client, review):
    answered = []
    for leave in (signal.SIGINT, signal.SIGHUP, signal.SIGKILL):
        with Sitting(project) as sitting:
            sitting.decide(review.relevant, 3)
            sitting.signal(leave)
        answered += sitting.answered
    # Nothing could commit, and CoLRev wants a clean repository.
    with Sitting(project, "--force") as sitting:
        skipped = sitting.record_id
        sitting.type("s")
        gateway.restart()
        sitting.decide(review.relevant, 3)
        sitting.type("q")
    answered += sitting.answered
    assert len(set(answered)) == 12
    assert skipped in project.ids_in(WAITING)
    assert project.ids_in(INCLUDED) == {*answered} & review.relevant
    assert project.ids_in(EXCLUDED) == {*answered} - review.relevant
    votes = [(vote.record_id, vote.reviewer) for vote in client.list_votes(project.session)]
    assert votes == [(key, "Ana Tester") for key in answered]
    project.check()


def test_what_is_decided_or_changed_in_colrev_is_sent_along(project, client, review):
    project.colrev("prescreen", "--include", "R000,R001")
    project.edit_record("R002", WAITING, EXCLUDED)
    project.edit_record("R003", WAITING, EXCLUDED)
    project.edit_record("R004", "title", "include_flag = {1},\n   title")
    with Sitting(project) as sitting:
        sitting.decide(review.relevant, 1)
        sitting.type("q")
    [typed] = sitting.answered
    assert "R004" in project.ids_in(INCLUDED)
    assert_votes_are_the_decisions(client, project)

    project.edit_record(typed, project.states()[typed], WAITING)
    project.edit_record("R000", INCLUDED, EXCLUDED)
    project.edit_record("R002", EXCLUDED, INCLUDED)
    project.edit_record("R003", f"{EXCLUDED}}},", f"{EXCLUDED}}},\n   prescreen_exclusion = {{retracted}},")
    project.edit_record("R005", review.first_search["R005"]["title"], "Corrected")
    project.configure(question="Another question", recall_target=0.9)
    with Sitting(project) as sitting:
        assert "Are other studies now eligible?" in " ".join(sitting.screen.split())
        sitting.type("n")
        sitting.type("q")
    assert_votes_are_the_decisions(client, project)
    retracted, corrected = client.list_records(project.session, record_ids=["R003", "R005"])
    assert retracted.state == RecordState.RECORD_STATE_WITHDRAWN
    assert corrected.record.title == "Corrected"
    session = client.get_session(project.session)
    assert (session.question, session.recall_target) == ("Another question", 0.9)

    client.delete_session(project.session)
    project.colrev("prescreen")
    assert_votes_are_the_decisions(client, project)


def test_splits_in_two_clones_keep_each_others_votes(project, gateway, client, review, tmp_path):
    clone = project.copy(tmp_path / "colleague", EVISIFT_ADDRESS=gateway.address)
    first_ids, answered = list(review.first_search)[:8], set()
    for copy, split in ((project, first_ids[:4]), (clone, first_ids[4:])):
        with Sitting(copy, "--split", ",".join(split)) as sitting:
            sitting.decide(review.relevant)
        assert set() < {*sitting.answered} <= {*split}
        assert "Merge the splits" in sitting.screen
        answered.update(sitting.answered)
    assert {vote.record_id for vote in client.list_votes(project.session, standing_only=True)} == answered


def lines_on_evisift(project):
    output = project.colrev("prescreen")
    assert "Traceback" not in output
    return [line for line in output.splitlines() if "evisift" in line.lower()]


def test_a_gateway_that_is_down_gives_one_line(project):
    address = project.variables["EVISIFT_ADDRESS"] = f"127.0.0.1:{free_port()}"
    [line] = lines_on_evisift(project)
    assert line.startswith(f"The evisift gateway at {address} does not answer.")
    assert project.run("git", "status", "--porcelain") == ""


def test_the_key_comes_from_the_environment_alone(project, gateway):
    _, key = gateway.keys.create("acme", "colrev")
    [line] = lines_on_evisift(project)
    assert "EVISIFT_API_KEY" in line
    project.variables["EVISIFT_API_KEY"] = key
    with Sitting(project) as sitting:
        assert sitting.record_id
    project.configure(api_key=key)
    [line] = lines_on_evisift(project)
    assert ("api_key" in line, key in line) == (True, False)
