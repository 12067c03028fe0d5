"""What the commands measure in process is what a client of the gateway gets."""

import pytest

from evisift import Decision, ModelOverrides, Record, Session, Vote
from evisift_cli.commands import simulate
from tests.support.gateway import RunningGateway
from tests.support.labelled_files import QUESTION, invoke_json, made_up_rows, write_rows


def numbered(rows):
    """With titles that no duplicate finder would merge."""
    return [row | {"title": f"{row['title']} {index}"} for index, row in enumerate(rows)]


def open_session(client, rows, **settings):
    name = client.create_session(Session(question=QUESTION, preset="words", **settings)).name
    records = [Record(record_id=row["record_id"], title=row["title"], abstract=row["abstract"]) for row in rows]
    assert client.add_records(name, records).duplicate_count == 0
    return name


def vote(client, session, rows, record_ids):
    decisions = {
        row["record_id"]: Decision.DECISION_INCLUDE if row["label"] else Decision.DECISION_EXCLUDE for row in rows
    }
    client.submit_votes(session, "ann", [Vote(record_id=each, decision=decisions[each]) for each in record_ids])


@pytest.mark.parametrize(
    "overrides",
    [
        {},
        {"sampler": "random"},
        {"representation": "tfidf-lsi", "classifier": "lr", "sampler": "schedule", "uncertainty_votes": 20},
    ],
)
def test_simulate_gives_a_clients_order_and_stops(tmp_path, overrides):
    rows, order, stopped_at = numbered(made_up_rows(150, 25)), ["r5", "r2"], {}
    options = [f"--{name.replace('_', '-')}={value}" for name, value in overrides.items()]
    options += ["--preset=words", "--question", QUESTION, "--seed=7", "--known=r5", "--known=r2"]
    simulated = invoke_json(simulate.command, write_rows(tmp_path / "review.csv", rows), *options)

    with RunningGateway(f"sqlite:///{tmp_path / 'store.db'}") as gateway, gateway.client() as client:
        session = open_session(
            client, rows, overrides=ModelOverrides(**overrides), seed=7, second_reading="SECOND_READING_NONE"
        )
        vote(client, session, rows, order)
        while candidates := client.next_records(session, "ann", 10, max_wait=50).candidates:
            served = [candidate.record.record_id for candidate in candidates]
            vote(client, session, rows, served)
            order += served
            progress = client.get_progress(session)
            for rule in ("strict", "calibrated"):
                if getattr(progress, rule).safe_to_stop:
                    stopped_at.setdefault(rule, len(order))
    assert order == simulated["order"]
    assert {"strict": 150, "calibrated": 150} | stopped_at == simulated["stopped_at"]
