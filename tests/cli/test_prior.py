import json

import pytest

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.commands import prior, simulate
from evisift_learner.priors.registry import load_prior
from tests.support.labelled_files import invoke, invoke_json, made_up_rows, write_rows


@pytest.fixture
def reviews(tmp_path):
    folder = tmp_path / "reviews"
    folder.mkdir()
    write_rows(folder / "first.csv", made_up_rows(seed=1))
    write_rows(folder / "second.csv", made_up_rows(seed=2))
    write_rows(folder / "barren.csv", made_up_rows(relevant=0))
    return folder


def test_a_prior_from_files_leads_a_simulation_from_its_first_batch(reviews, tmp_path, run_main):
    out = tmp_path / "ours.prior"
    done = run_main("prior", reviews, "--out", out, "--json")
    assert json.loads(done.stdout) == {"kind": "words", "reviews": ["first", "second"], "left_out": ["barren"]}
    assert "barren" in done.stderr
    assert load_prior(out.read_bytes()).kind == "words"

    rows = made_up_rows(seed=3)
    options = "--question", "unrelated", "--preset", "words", "--prior", out
    order = invoke_json(simulate.command, write_rows(tmp_path / "new.csv", rows), *options)["order"]
    assert set(order[:12]) == {row["record_id"] for row in rows if row["label"]}


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        ("barren.csv", [], "nothing to learn"),
        ("first.csv", ["--kind", "magic"], "words, global"),
        ("first.csv", ["--encoder", "bert"], "--kind global"),
    ],
)
def test_a_refusal_writes_nothing(reviews, tmp_path, file, options, cause):
    with pytest.raises(InvalidInputError, match=cause):
        invoke(prior.command, reviews / file, "--out", tmp_path / "ours.prior", *options)
    assert not (tmp_path / "ours.prior").exists()


def test_an_input_is_not_overwritten(reviews):
    with pytest.raises(InvalidInputError, match="also an input"):
        invoke(prior.command, reviews, "--out", reviews / "first.csv")
