"""Made-up records, and short ways to vote and to expect a refusal."""

import csv
import gzip
import json
from contextlib import contextmanager

import pytest

from evisift import ApiError, Decision, Record, RecordState, Session, Vote
from tests.support.processes import eventually

INCLUDE, EXCLUDE, MAYBE, SKIP, RETRACT = (
    Decision.Value(f"DECISION_{name}") for name in ("INCLUDE", "EXCLUDE", "MAYBE", "SKIP", "RETRACT")
)
QUESTION = "Does exercise prevent falls?"
_TOPICS = ("exercise to prevent falls", "statins and liver enzymes", "sleep in shift workers", "soil bacteria")


def made_up(count, start=0):
    """Records r0, r1, …. Every fourth is on the question's topic."""
    return [
        Record(record_id=f"r{n}", title=f"Study {n} of {_TOPICS[n % 4]}", abstract=f"We looked at {_TOPICS[n % 4]}.")
        for n in range(start, start + count)
    ]


def new_session(client, records=(), **settings):
    """Most tests are of first readings, so unlike the API's this one asks for no second reading unless told to."""
    settings = {"question": QUESTION, "second_reading": "SECOND_READING_NONE", **settings}
    name = client.create_session(Session(**settings)).name
    if records:
        client.add_records(name, records)
    return name


def vote(client, session, reviewer, record_id, decision, **fields):
    return client.submit_votes(session, reviewer, [Vote(record_id=record_id, decision=decision, **fields)])


def next_ids(client, session, reviewer, count=1):
    answer = client.next_records(session, reviewer, count, max_wait=60)
    return [candidate.record.record_id for candidate in answer.candidates]


def states(client, session):
    return {
        status.record.record_id: RecordState.Name(status.state).removeprefix("RECORD_STATE_").lower()
        for status in client.list_records(session)
    }


def screen(client, session, reviewer, is_relevant, *, batch=10, until=lambda order: False):
    """Vote on whatever is served, and return the ids in the order read."""
    order = []
    while not until(order) and (served := next_ids(client, session, reviewer, batch)):
        votes = [Vote(record_id=each, decision=INCLUDE if is_relevant(each) else EXCLUDE) for each in served]
        client.submit_votes(session, reviewer, votes)
        order += served
    return order


def round_trip(client, session, folder):
    """The name of a copy made through an archive, once it has been seen to hold all the same."""
    client.export_session(session, folder / "first.gz", with_prior=True)
    copy = client.import_session(folder / "first.gz").name
    client.export_session(copy, folder / "second.gz", with_prior=True)
    assert (folder / "first.gz").read_bytes() == (folder / "second.gz").read_bytes()
    assert states(client, copy) == states(client, session)
    assert client.get_report(copy).prisma == client.get_report(session).prisma
    for listing in (client.list_votes, client.list_imports):
        assert [str(each) for each in listing(copy)] == [str(each).replace(session, copy) for each in listing(session)]
    return copy


def on_topic(record_id):
    return int(record_id[1:]) % 4 == 0


@contextmanager
def refused(code, field=None, says=""):
    with pytest.raises(ApiError) as caught:
        yield
    error = caught.value
    assert error.code.name == code, error
    assert says in str(error)
    if field is not None:
        assert error.field == field
        assert field in str(error)


def real_review(real_data, name):
    """The question and criteria, the records without their labels, and the ids of the relevant ones."""
    about = json.loads((real_data / "reviews/index.json").read_text())[name]
    with gzip.open(real_data / f"reviews/{name}.csv.gz", "rt", newline="") as file:
        rows = list(csv.DictReader(file))
    records = [Record(record_id=row["record_id"], title=row["title"], abstract=row["abstract"]) for row in rows]
    relevant = {row["record_id"] for row in rows if row["label"] == "1"}
    return {"question": about["question"], "criteria": about["criteria"]}, records, relevant


def wait_for_vectors(client, session):
    def settled():
        embedding = client.get_progress(session).embedding
        return (embedding.in_use or embedding.problem) and embedding

    assert eventually(settled, seconds=500).problem == ""
