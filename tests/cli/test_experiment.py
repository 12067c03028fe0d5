import json
import subprocess

import psutil
import pytest
from scipy import stats

from evisift.internal.runtime.errors import EvisiftError
from evisift.internal.session.presets import ModelChoice
from evisift_cli.commands import simulate
from evisift_cli.commands.experiment import command
from evisift_cli.experiment.summary import summarise
from evisift_cli.experiment.trials import Protocol, Result, Setup
from tests.support.labelled_files import QUESTION, invoke, invoke_json, made_up_rows, write_rows
from tests.support.processes import EVISIFT, eventually
from tests.support.served import is_alive


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "reviews"
    folder.mkdir()
    for seed, name in enumerate("abc"):
        rows = made_up_rows(60, 15, seed)
        # Some wrong labels, so that models differ.
        write_rows(folder / f"{name}.csv", [row | {"label": 1} for row in rows[:8]] + rows[8:])
    write_rows(folder / "barren.csv", made_up_rows(20, 0))
    (folder / "index.json").write_text(json.dumps({name: {"question": QUESTION} for name in ("a", "b", "c", "barren")}))
    return folder


def figures_of(document):
    return [row["reviews"] for row in document["rows"]]


@pytest.mark.parametrize("protocol", ["paper", "pool"])
def test_a_cell_is_what_simulate_gives_and_a_barren_review_is_left_out(tmp_path, data, protocol):
    model = "--representation=tfidf-lsi", "--classifier=lr", "--sampler=random", f"--protocol={protocol}", "--seed=3"
    out = tmp_path / "out"
    document = invoke_json(command, data, "--out", out, "--jobs=1", "--preset=bm25", *model)
    row, baseline = document["rows"]
    alone = invoke_json(simulate.command, data / "b.csv", "--question", QUESTION, "--prior=none", *model)
    assert row["reviews"]["b"] == alone["figures"]
    assert baseline["model"]["classifier"] == "bm25"
    assert document["left_out"] == [{"review": "barren", "seed": 3, "reason": "it has no relevant record"}]
    assert row["figures"]["ap"] == pytest.approx(sum(row["reviews"][name]["ap"] for name in "abc") / 3)
    assert len(row["curve"]) == {"paper": 11, "pool": 101}[protocol]
    report = (out / "report.md").read_text(encoding="utf-8")
    assert "barren, seed 3" in report
    assert "Means over 3 reviews, with 1 seed." in report
    assert all((out / name).read_bytes().startswith(b"\x89PNG") for name in ("curves.png", "times.png"))


def test_a_killed_grid_leaves_no_worker_and_resumes_to_the_same_result(tmp_path, data):
    out, seeds = tmp_path / "out", [f"--seed={seed}" for seed in range(2)]
    with subprocess.Popen([EVISIFT, "experiment", data, "--out", out, "--jobs=2", *seeds]) as process:
        eventually(lambda: list(out.glob("trials/*.json")))
        children = psutil.Process(process.pid).children()
        process.kill()
    assert len(children) >= 2
    eventually(lambda: not any(map(is_alive, children)))
    kept = {path: path.stat().st_mtime_ns for path in out.glob("trials/*.json")}
    resumed = invoke_json(command, data, "--out", out, "--jobs=1", *seeds)
    assert {path: path.stat().st_mtime_ns for path in kept} == kept
    assert figures_of(resumed) == figures_of(invoke_json(command, data, "--out", tmp_path / "new", "--jobs=1", *seeds))


def test_a_changed_review_and_a_damaged_trial_are_run_again(tmp_path, data):
    options = data, "--out", tmp_path / "out", "--jobs=1", "--preset=bm25"
    invoke(command, *options)
    of_b = next(path for path in tmp_path.glob("out/trials/*") if '"review": "b"' in path.read_text())
    of_b.write_text('{"result": {"fig')
    write_rows(data / "a.csv", made_up_rows(60, 15, seed=9))
    assert "2 of 4 trials were already done" in invoke(command, *options).stderr


def test_a_split_with_no_relevant_record_is_never_a_zero(tmp_path):
    file = write_rows(tmp_path / "rare.csv", made_up_rows(40, 2))
    seeds = [f"--seed={seed}" for seed in range(8)]
    document = invoke_json(command, file, "--out", tmp_path / "out", "--preset=rocchio", *seeds)
    assert "its held-out part has no relevant record" in {each["reason"] for each in document["left_out"]}
    assert document["rows"][0]["figures"]["recall@30"] == 1


def test_rows_are_tested_against_the_best_with_bonferronis_correction():
    losses = {"lr": [0.1, 0.2, 0.3, 0.2], "rf": [0.2, 0.33, 0.39, 0.31], "mlp": [0.3, 0.1, 0.5, 0.2]}
    results = {
        Setup(Protocol.PAPER, str(review), "", ModelChoice("tfidf", name, "random"), 0): Result({"loss": loss})
        for name, values in losses.items()
        for review, loss in enumerate(values)
    }
    best, *others = summarise(results)
    assert (best.best_in, best.p_values) == (["loss"], {"loss": 1})
    for row in others:
        plain = stats.ttest_rel(losses[row.model.classifier], losses["lr"]).pvalue
        assert (row.best_in, row.p_values["loss"]) == ([], pytest.approx(2 * plain))


def test_the_global_model_is_never_scored_on_a_review_that_it_learned_from(tmp_path):
    """Each review calls relevant what the other does not, so only a leak could rank either well."""
    rows = [row | {"question": "a study"} for row in made_up_rows(30, 15)]
    rows += [row | {"question": "one study", "label": 1 - row["label"]} for row in rows]
    options = "--protocol=global", "--representation=minilm", "--classifier=lr", "--jobs=1"
    document = invoke_json(command, write_rows(tmp_path / "both.csv", rows), "--out", tmp_path / "out", *options)
    assert [review["recall@10"] < 0.2 for review in document["rows"][0]["reviews"].values()] == [True, True]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--representation=elmo"], "Choose one of: tfidf, tfidf-lsi"),
        (["--sampler=greedy"], "Choose one of: relevance, uncertainty"),
        (["--protocol=global", "--classifier=mlp"], "Choose one of: lr, rf"),
        (["--protocol=global", "--sampler=random"], "samples by uncertainty"),
        (["--preset=default"], "needs vectors from minilm"),
    ],
)
def test_a_model_that_cannot_run_stops_the_grid_before_any_trial(tmp_path, data, monkeypatch, options, message):
    monkeypatch.setenv("EVISIFT_CACHE_DIR", str(tmp_path / "cache"))
    # A file stands where the encoder would be kept.
    monkeypatch.setenv("EVISIFT_MODEL_DIR", str(data / "index.json"))
    with pytest.raises(EvisiftError, match=message):
        invoke(command, data, "--out", tmp_path / "out", *options)
    assert not list(tmp_path.glob("out/trials/*"))
