"""Stored stops and random samples."""

import gzip
import json
from importlib.metadata import version
from math import comb

import pytest
from buscarpy import calculate_h0

from evisift import Record, Session
from evisift.internal.runtime.errors import InvalidInputError
from evisift.v1.progress_pb2 import STOP_STATUS_OUTDATED
from evisift_cli.commands.verify import command as verify_command
from evisift_gateway.handlers.samples import missed_at_most
from tests.support import connect
from tests.support.gateway import one_store
from tests.support.labelled_files import invoke
from tests.support.processes import evisift
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    RETRACT,
    made_up,
    new_session,
    next_ids,
    on_topic,
    refused,
    screen,
    states,
    vote,
)
from tests.support.stops import finish, is_safe, noisy_review, settled_progress, to_read, verify

REVIEW = noisy_review(200, 30)


@pytest.fixture
def stopped(client):
    session = REVIEW.start(client, criteria="Trials", seed=4, eligible_languages=["en"])
    return session, finish(client, session, REVIEW.is_relevant, "strict", page=40)


def archive_lines(client, session, path):
    client.export_session(session, path)
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def write_lines(path, lines):
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))
    return path


def test_a_stop_is_refused_until_it_is_safe(client, session):
    with refused("FAILED_PRECONDITION", says="unread records"):
        client.create_stop(session, "strict")
    with refused("FAILED_PRECONDITION", says="no records"):
        client.create_stop(new_session(client), "strict")
    for call in (client.create_stop, client.list_records_to_read):
        with refused("INVALID_ARGUMENT", "rule", "strict, calibrated"):
            call(session, "Strict")
        with refused("INVALID_ARGUMENT", "rule", "empty"):
            call(session, "")
    assert [*client.list_stops(session)] == []


def test_a_stop_keeps_what_was_said_through_later_work_and_a_move(gateway, client, stopped, tmp_path):
    session, read = stopped
    progress, stop = settled_progress(client, session), client.create_stop(session, "strict", request_id=session)
    assert client.create_stop(session, "strict", request_id=session) == stop
    assert (stop.name, stop.version, stop.counts) == (f"{session}/stops/1", progress.version, progress.counts)
    assert stop.statement == f"{progress.strict.statement} The stop's fingerprint is {stop.fingerprint}."
    assert stop.p_value == progress.strict.p_value
    assert (stop.question, stop.criteria, stop.seed) == (REVIEW.about["question"], "Trials", 4)
    assert (stop.software_version, stop.preset, stop.prior[:8]) == (version("evisift"), "words", "builtin@")
    assert progress.strict.statement == (
        f"In all, {len(read)} of 200 records were screened and 30 included. A replay of the screening with evisift's "
        f"model 'words' drew {stop.replayed_count} records, all of which were screened. Single screening was not "
        f"checked: {len(read) - 30} exclusions had one reading. On the replay's order, the hypergeometric test of "
        "Callaghan and Müller-Hansen (2020) rejected the hypothesis that recall among the records that the same reader "
        f"would have included was below 95%, with 95% confidence (p = {stop.p_value:.3g})."
    )
    second = client.create_stop(session, "calibrated")

    vote(client, session, "lead", read[0], RETRACT)
    client.withdraw_records(session, read[1:5])
    client.add_records(session, made_up(3, 900))
    client.update_session(Session(name=session, question="Another question", recall_target=0.99))
    gateway.restart()
    assert not is_safe(client, session)
    for each in (stop, second):
        each.status, each.status_reason = STOP_STATUS_OUTDATED, next(client.list_stops(session)).status_reason
    assert [*client.list_stops(session)] == [stop, second]
    assert verify(client, session, tmp_path) == [True, True]

    copy = client.import_session(tmp_path / "archive.gz")
    assert copy.eligible_languages == ["en"]
    assert [(each.name, each.statement) for each in client.list_stops(copy.name)] == [
        (f"{copy.name}/stops/{number}", each.statement) for number, each in enumerate([stop, second], 1)
    ]
    client.export_session(copy.name, tmp_path / "again.gz")
    assert (tmp_path / "again.gz").read_bytes() == (tmp_path / "archive.gz").read_bytes()
    client.delete_session(copy.name)
    with gateway.database.read() as connection:
        orphans = "SELECT count(*) FROM stops WHERE session_id NOT IN (SELECT id FROM sessions)"
        assert connection.exec_driver_sql(orphans).scalar() == 0


@one_store
def test_anyone_can_work_out_the_p_value_from_the_archive(client, stopped, tmp_path):
    stop = client.create_stop(stopped[0], "strict")
    [line] = [line for line in archive_lines(client, stopped[0], tmp_path / "archive") if line.get("type") == "stop"]
    labels = [int(REVIEW.is_relevant(REVIEW.ids[position])) for position in line["evidence"]["order"]]
    assert stop.p_value == pytest.approx(calculate_h0(labels, 200))
    answer = json.loads(evisift("verify", tmp_path / "archive", "--json").stdout)
    assert [(each["name"], each["holds"]) for each in answer["stops"]] == [(stop.name, True)]


@one_store
def test_verify_fails_if_anything_that_the_stop_rested_on_was_altered(client, stopped, tmp_path):
    client.create_stop(stopped[0], "calibrated")
    original = archive_lines(client, stopped[0], tmp_path / "archive")
    for alter, says in [
        (
            lambda votes, stop: next(each for each in votes if each["decision"] == "include").update(
                decision="exclude"
            ),
            "do not give the labels",
        ),
        (lambda votes, stop: votes[3].update(decision="retract"), "do not give the labels"),
        (lambda votes, stop: votes[-1].update(reviewer="someone else"), "not those that it was stored with"),
        (lambda votes, stop: stop["evidence"].update(order=stop["evidence"]["order"][:40]), "must be under"),
        (lambda votes, stop: stop["evidence"]["order"].append(stop["evidence"]["order"][0]), "repeats a record"),
        (lambda votes, stop: stop["evidence"]["order"].append(stop["evidence"]["states"].index("1")), "has no label"),
        (lambda votes, stop: stop["evidence"]["order"].append(5000), "not there"),
        (lambda votes, stop: stop["claim"].update(statement="All were screened."), "its words"),
        (lambda votes, stop: stop["claim"].update(p_value=0.0001), "not 0.0001"),
        (lambda votes, stop: stop["claim"].update(recall_target=0.5, threshold=0.5), "must be under"),
        (lambda votes, stop: stop["claim"].update(counts=[0, 0, 0, 30, 170, 0, 0]), "counts"),
    ]:
        lines = json.loads(json.dumps(original))
        alter([line for line in lines if line.get("type") == "vote"], lines[-2])
        result = invoke(verify_command, write_lines(tmp_path / "altered", lines), "--json", exit_code=1)
        [checked] = json.loads(result.stdout)["stops"]
        assert not checked["holds"]
        assert says in "; ".join(checked["faults"])
    (tmp_path / "altered").write_text("title,abstract")
    with pytest.raises(InvalidInputError, match="altered is not a whole session archive"):
        invoke(verify_command, tmp_path / "altered")


def test_a_session_read_to_its_end_needs_no_model(client, session, tmp_path):
    client.withdraw_records(session, ["r0"])
    client.set_duplicate(session, "r5", "r1")
    screen(client, session, "ana", on_topic)
    stop = client.create_stop(session, "calibrated")
    assert (
        stop.statement
        == "Every record (10) was screened and 2 included, not counting 1 duplicate and 1 withdrawn record. "
        f"Single screening was not checked: 8 exclusions had one reading. The stop's fingerprint is {stop.fingerprint}."
    )
    assert (stop.preset, stop.p_value, verify(client, session, tmp_path)) == ("", 0, [True])


def test_the_list_keeps_its_pages_while_votes_come(gateway, client):
    session = REVIEW.start(client)
    whole, request, ids = to_read(client, session), {"session": session, "rule": "calibrated", "page_size": 70}, []
    while request.get("page_token") != "":
        page = connect.call(gateway.url, "ListRecordsToRead", request)[1]
        REVIEW.cast(client, session, page["recordIds"][:5])
        ids += page["recordIds"]
        request["page_token"] = page.get("nextPageToken", "")
    assert ids == whole
    assert len(whole) > 140


def test_a_sample_is_seeded_served_and_reported(client, stopped, tmp_path):
    session, _ = stopped
    client.export_session(session, tmp_path / "before")
    sample, unread = (
        client.create_sample(session, 12),
        {at for at, state in states(client, session).items() if state == "unseen"},
    )
    assert client.create_sample(client.import_session(tmp_path / "before").name, 12).record_ids == sample.record_ids
    assert (len(unread.intersection(sample.record_ids)), sample.unread_count) == (12, len(unread))
    assert not sample.HasField("missed_at_most")
    assert next_ids(client, session, "ana", 12) == sample.record_ids

    found, withdrawn, copied, *rest = sample.record_ids
    vote(client, session, "ana", found, INCLUDE)
    client.withdraw_records(session, [withdrawn])
    client.add_records(session, [Record(record_id="copy", title="The same paper")])
    client.set_duplicate(session, "copy", copied)
    vote(client, session, "ben", "copy", INCLUDE)
    assert client.get_report(session).samples[0].record_ids == rest
    for each in rest:
        vote(client, session, "ana", each, EXCLUDE)
    [result] = client.get_report(session).samples
    assert (result.size, result.unread_count, result.relevant_count) == (11, len(unread) - 1, 2)
    assert result.missed_at_most == missed_at_most(len(unread) - 1, 11, 2, 0.95) > 0
    assert f"at most {result.missed_at_most} relevant" in result.statement

    client.export_session(session, tmp_path / "after")
    assert client.get_report(client.import_session(tmp_path / "after").name).samples[0].statement == result.statement
    screen(client, session, "ana", on_topic, batch=100)
    with refused("FAILED_PRECONDITION", says="nothing to sample"):
        client.create_sample(session)


@pytest.mark.parametrize(
    ("unread", "size", "found"), [(1000, 300, 0), (1000, 300, 4), (50, 10, 1), (20, 20, 3), (9, 2, 2), (5, 0, 0)]
)
def test_the_bound_is_the_largest_count_that_the_sample_does_not_rule_out(unread, size, found):
    def chance(total):
        return sum(comb(total, k) * comb(unread - total, size - k) for k in range(found + 1)) / comb(unread, size)

    plausible = [total for total in range(found, unread - size + found + 1) if chance(total) > 0.05]
    assert missed_at_most(unread, size, found, 0.95) == max(plausible) - found
