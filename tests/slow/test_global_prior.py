"""Four real services train the global model, and rank as the commands do in process."""

from evisift import ModelOverrides
from evisift.internal.session.ports.ranker import Listing
from evisift.internal.session.presets import choose_model
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.reviews import read_review
from evisift_embedder.main import local_embedder
from evisift_learner.priors.base import Training
from tests.cli.test_same_order import numbered, open_session, vote
from tests.support.labelled_files import QUESTION, made_up_rows, write_rows
from tests.support.processes import eventually
from tests.support.served import Served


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
