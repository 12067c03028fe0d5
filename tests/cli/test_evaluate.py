import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.commands.evaluate import command
from evisift_cli.simulation.clef import score_run
from evisift_cli.simulation.figures import all_figures
from evisift_cli.simulation.trec import RunLine

QRELS = "T 0 a 1\nT 0 b 0\nT 0 c 1\nT 0 d 0\n"


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(lines, qrels=QRELS):
        (tmp_path / "qrels").write_text(qrels)
        (tmp_path / "run").write_text(lines)
        command(tmp_path / "qrels", tmp_path / "run", as_json=True)
        out, err = capsys.readouterr()
        return json.loads(out), err

    return run


def lines_of(record_ids, topic="T", action="AF"):
    return "".join(f"{topic} {action} {record_id} {rank} 0 x\n" for rank, record_id in enumerate(record_ids, 1))


@pytest.mark.parametrize("name", ["amc", "waterloo-a-rank", "waterloo-b-thresh"])
def test_it_agrees_with_the_clef_scorer(real_data, capsys, name):
    command(real_data / "clef/abstract.qrels", real_data / f"clef/{name}.run", as_json=True)
    ours = json.loads(capsys.readouterr().out)
    rows = [line.split() for line in (real_data / f"clef/{name}.expected").read_text().splitlines()]
    expected = {
        (topic, figure): float(value)
        for topic, figure, value in rows
        if not figure.startswith(("topic_id", "total_cost", "loss_"))
    }
    assert len(expected) == 9 * 21
    assert {(topic, figure): ours[topic][figure] for topic, figure in expected} == expected


@given(st.lists(st.booleans(), min_size=1, max_size=60).filter(any))
def test_a_whole_run_has_our_own_figures_where_the_definitions_agree(labels):
    qrels = {"T": {str(index): int(label) for index, label in enumerate(labels)}}
    run = {"T": [RunLine(str(index), index, "AF") for index in range(len(labels))]}
    scored, own = score_run(qrels, run, pytest.fail)["T"], all_figures(labels)
    for name in ("loss", "wss_100", "last_rel", "last_rel_percent", "ap", "norm_area", "recall@10", "precision@20"):
        assert scored[name] == pytest.approx(own[name], abs=0.00051)


def test_records_that_were_not_shown_are_not_found(evaluate):
    scores, _ = evaluate("T AF a 1 0 x\nT NS c 2 0 x\nT NS b 3 0 x\n")
    assert (scores["T"]["rels_found"], scores["T"]["wss_100"], scores["T"]["ap"]) == (1, 0, 0.5)
    assert scores["T"]["loss"] == 0.25


def test_topics_without_figures_are_reported_and_left_out_of_the_mean(evaluate):
    run = lines_of("acbd") + lines_of("e", "EMPTY") + lines_of("f", "UNKNOWN")
    scores, said = evaluate(run, QRELS + "EMPTY 0 e 0\nUNRUN 0 g 1\n")
    assert list(scores) == ["T", "ALL"]
    assert scores["ALL"]["ap"] == 1
    assert all(topic in said for topic in ("EMPTY", "UNKNOWN", "UNRUN"))


def test_a_repeat_is_not_found_twice_and_a_stranger_is_irrelevant(evaluate):
    scores, said = evaluate(lines_of("aazcbd"))
    assert (scores["T"]["rels_found"], scores["T"]["last_rel"]) == (2, 3)
    assert "1 lines repeat" in said
    assert "1 records of the run are not in the qrels" in said


def test_shuffled_lines_follow_their_ranks(evaluate):
    scores, said = evaluate("".join(reversed(lines_of("acbd", action="Q0").splitlines(keepends=True))))
    assert scores["T"]["last_rel"] == 2
    assert "ranks were followed" in said


@pytest.mark.parametrize(
    ("run", "qrels", "message"),
    [
        ("", QRELS, "run is empty"),
        ("T AF a 1 0 x\nT AF b\n", QRELS, "line 2, has 3 fields"),
        ("T AF a first 0 x\n", QRELS, "the rank 'first'"),
        (lines_of("a"), lines_of("a"), "It needs 4"),
        (lines_of("a"), "T 0 a yes\n", "the judgment 'yes'"),
        (lines_of("a"), QRELS + "T 0 a 0\n", "judges a again"),
        (lines_of("a", "OTHER"), QRELS, "No topic of the run"),
        (lines_of("a", "ALL"), "ALL 0 a 1\n", "named ALL"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(evaluate, run, qrels, message):
    with pytest.raises(InvalidInputError, match=re.escape(message)):
        evaluate(run, qrels)
