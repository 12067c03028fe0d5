import json
import re

import pytest

from evisift.internal.runtime.errors import EvisiftError, PreconditionError
from evisift_cli.commands import evaluate
from evisift_cli.commands.simulate import command
from tests.support.labelled_files import QUESTION, invoke, invoke_json, made_up_rows, write_rows

WORDS = ("--question", QUESTION, "--preset", "words")
LSI = (*WORDS, "--representation", "tfidf-lsi", "--prior", "none")


@pytest.fixture
def rows():
    return made_up_rows(200, 30)


@pytest.fixture
def review(tmp_path, rows):
    return write_rows(tmp_path / "review.csv", rows)


def flipped(rows, record_ids):
    return [row | {"label": 1 - row["label"]} if row["record_id"] in record_ids else row for row in rows]


def test_the_command_prints_every_record_once_with_the_known_first(review, rows, run_main):
    report = json.loads(run_main("simulate", review, *WORDS, "--known", "r7", "--known", "r3", "--json").stdout)
    assert report["order"][:2] == ["r7", "r3"]
    assert sorted(report["order"]) == sorted(row["record_id"] for row in rows)
    assert report["figures"]["loss"] < 0.02
    assert 30 < report["stopped_at"]["calibrated"] <= report["stopped_at"]["strict"] < 200


def test_a_label_changes_nothing_until_its_record_is_served(tmp_path, review, rows):
    order = invoke_json(command, review, *WORDS)["order"]
    other = invoke_json(command, write_rows(tmp_path / "other.csv", flipped(rows, order[20:])), *WORDS)["order"]
    assert other[:30] == order[:30]
    assert other != order


def test_any_sampler_stops_once_it_has_read_what_the_replay_draws(review, rows):
    known = [f"--known={next(row['record_id'] for row in rows if row['label'] == label)}" for label in (0, 1)]
    tidy = invoke_json(command, review, *WORDS, "--batch", 1)
    report = invoke_json(command, review, *WORDS, "--sampler", "uncertainty", *known)
    for rule, read in report["stopped_at"].items():
        assert read >= tidy["stopped_at"][rule]
        assert set(tidy["order"][:30]) <= set(report["order"][:read])


def test_the_seed_settles_a_random_order(review):
    orders = [invoke_json(command, review, *WORDS, "--sampler=random", "--seed", seed)["order"] for seed in (1, 1, 2)]
    assert orders[0] == orders[1] != orders[2]


@pytest.mark.parametrize("protocol", ["pool", "paper"])
def test_its_run_and_qrels_score_as_it_said(tmp_path, review, protocol):
    files = "--run", tmp_path / "run", "--qrels", tmp_path / "qrels"
    figures = invoke_json(command, review, *WORDS, "--sampler=random", "--protocol", protocol, *files)["figures"]
    scored = invoke_json(evaluate.command, *files)["review"]
    for name in ("last_rel", "ap", "loss", "norm_area"):
        assert scored[name] == round(figures[name], 3)


def test_the_papers_protocol_never_sees_a_held_out_label(tmp_path, review, rows):
    options = *LSI, "--classifier=lr", "--sampler=uncertainty", "--protocol=paper"
    report = invoke_json(command, review, *options)
    assert len(report["order"]) == 60
    assert not set(report["order"]) & set(report["labelled"])
    other = invoke_json(command, write_rows(tmp_path / "other.csv", flipped(rows, report["order"])), *options)
    assert (other["order"], other["labelled"]) == (report["order"], report["labelled"])
    assert (report["figures"]["loss"], other["figures"]["loss"]) == (0, 1)


def test_the_papers_start_goes_on_until_both_classes_appear(tmp_path):
    rows = made_up_rows(400, 12)
    relevant = {row["record_id"] for row in rows if row["label"]}
    labelled = invoke_json(command, write_rows(tmp_path / "rare.csv", rows), *WORDS, "--protocol=paper")["labelled"]
    start = next(count for count, record_id in enumerate(labelled, 1) if record_id in relevant)
    assert start > 5
    assert len(labelled) == start + 100


def test_a_review_with_no_relevant_record_has_an_order_and_no_figures(tmp_path):
    result = invoke(command, write_rows(tmp_path / "none.csv", made_up_rows(15, 0)), *WORDS, "--json")
    report = json.loads(result.stdout)
    assert (len(report["order"]), report["figures"]) == (15, None)
    assert "no relevant record" in result.stderr


def test_a_skipped_entry_is_told(tmp_path):
    rows = [*made_up_rows(15, 3), {"record_id": "blank", "title": "", "abstract": "", "label": 1}]
    result = invoke(command, write_rows(tmp_path / "gap.csv", rows), *WORDS)
    assert "Skipped line 17" in result.stderr
    assert "15 records, 3 relevant" in result.stdout


def test_without_its_encoder_the_default_goes_on_and_a_model_of_vectors_stops(tmp_path, review, monkeypatch):
    monkeypatch.setenv("EVISIFT_CACHE_DIR", str(tmp_path / "cache"))
    # A file stands where the encoder would be kept.
    monkeypatch.setenv("EVISIFT_MODEL_DIR", str(review))
    result = invoke(command, review, "--question", QUESTION, "--json")
    assert result.stderr.count("Going on with words alone") == 1
    assert json.loads(result.stdout)["order"] == invoke_json(command, review, *WORDS)["order"]
    with pytest.raises(PreconditionError, match="needs vectors from minilm"):
        invoke(command, review, "--representation", "minilm")


@pytest.mark.parametrize("label", ["", "maybe", "7"])
def test_an_unlabelled_row_is_refused(tmp_path, rows, label):
    rows[4]["label"] = label
    with pytest.raises(EvisiftError, match=r"no label for 1 of its 200 records, first on line 6 \('r4'\)"):
        invoke(command, write_rows(tmp_path / "open.csv", rows), *WORDS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--known", "r999"], "has no record 'r999'"),
        (["--preset", "best"], "Choose one of: default, words"),
        (["--classifier", "knn"], "svm-rbf"),
        (["--prior", "nowhere"], "Choose builtin, none or a prior file"),
        (["--prior", __file__], "not a sound prior file"),
        (["--protocol=paper", "--known=r1"], "Leave out --known"),
        (["--run", "no/such/folder/run"], "there is no folder"),
        (["--run", "same", "--qrels", "./same"], "the same file"),
        (["--run", "run", "--topic", "two words"], "white space"),
    ],
)
def test_a_bad_option_is_named(review, monkeypatch, options, message):
    monkeypatch.chdir(review.parent)
    with pytest.raises(EvisiftError, match=re.escape(message)):
        invoke(command, review, *WORDS, *options)


def test_a_question_in_another_encoding_is_refused(review):
    assert "not valid text" in invoke(command, review, "--question", "caf\udce9", exit_code=2).stderr


def test_with_real_votes_a_second_reader_finds_the_first_ones_slips(tmp_path):
    rows = made_up_rows(150, 25)
    slips = [row for row in rows if row["label"]][:5]
    rows = [
        {**row, "ana": int(row["label"] and not any(row is slip for slip in slips)), "ben": row["label"]}
        for row in rows
    ]
    flags = write_rows(tmp_path / "review.csv", rows), "--preset=words", "--question", QUESTION
    report = invoke_json(command, *flags, "--votes=ana,ben")
    assert (len(report["order"]), report["found_at_stop"]) == (150, {"strict": 25, "calibrated": 25})
    assert report["stopped_at"]["calibrated"] + 10 < report["readings_at_stop"]["calibrated"] < 2 * 150
    assert invoke_json(command, *flags, "--votes=ana,ana")["found_at_stop"]["calibrated"] == 20
    for votes, says in (("ana", "two columns"), ("ana,cem", "in the column 'cem'")):
        with pytest.raises(EvisiftError, match=says):
            invoke_json(command, *flags, "--votes", votes)
