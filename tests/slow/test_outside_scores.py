import json

from evisift_cli.commands import simulate
from tests.support.labelled_files import invoke_json


def test_a_language_models_real_scores_shorten_a_real_review(real_data):
    question = json.loads((real_data / "reviews/index.json").read_text())["synergy-oud-2018"]["question"]
    run = real_data / "reviews/synergy-oud-2018.csv.gz", "--question", question, "--preset", "words", "--prior", "none"
    alone = invoke_json(simulate.command, *run)
    helped = invoke_json(simulate.command, *run, "--scores", real_data / "scores/synergy-oud-2018--gpt-4o-mini.csv")
    assert helped["figures"]["loss"] < 0.8 * alone["figures"]["loss"]
