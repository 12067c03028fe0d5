"""What the commands measure in process is what a client of the gateway gets."""

import pytest

from evisift import Decision, ModelOverrides, Record, Session, Vote
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift_cli.commands import simulate
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.reviews import read_review
from evisift_embedder.main import local_embedder
from evisift_learner.priors.base import Training
from tests.support.gateway import RunningGateway
from tests.support.labelled_files import QUESTION, invoke_json, made_up_rows, write_rows
from tests.support.processes import eventually
from tests.support.served import Served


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
        session = open_session(client, rows, overrides=ModelOverrides(**overrides), seed=7)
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


def test_a_global_model_is_trained_and_used_through_the_api(tmp_path):
    finished, new = numbered(made_up_rows(30, 10, seed=1)), numbered(made_up_rows(30, 10, seed=2))
    # The API trains with the encoder named bert. A small model under that name keeps the test quick.
    encoders = "bert=minilm"
    engine = LocalEngine(local_embedder(encoders=encoders, data_dir=tmp_path / "local"))
    content = engine.train_prior(
        "global", [read_review(write_rows(tmp_path / "a.csv", finished), QUESTION)], Training()
    )
    records = read_review(write_rows(tmp_path / "b.csv", new)).records
    with engine.session(records, QUESTION, choose_model("words", prior=engine.add_prior(content))) as local:
        expected = [records[position].record_id for position in local.rank(Listing.EVERYTHING).positions]

    with Served(tmp_path / "served", env={"EVISIFT_ENCODERS": encoders}) as served, served.client() as client:
        old = open_session(client, finished)
        vote(client, old, finished, [row["record_id"] for row in finished])
        for prior in (client.create_prior(sessions=[old], kind="global"), client.create_prior(content=content)):
            assert prior.kind == "global"
            session = open_session(client, new, overrides=ModelOverrides(prior=prior.name))
            eventually(
                lambda name=session: [each.record.record_id for each in client.list_ranking(name)] == expected, 60
            )
