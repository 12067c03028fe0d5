import json

import pytest

from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.commands.describe import command
from tests.support.labelled_files import invoke, invoke_json, write_rows

# Made up. The same id stands under two questions, with different labels.
TABLE = [
    {"topic": "zinc", "record_id": "1", "title": "Zinc for", "abstract": "common cold", "label": 1},
    {"topic": "zinc", "record_id": "2", "title": "A cold common room", "abstract": "", "label": 0},
    {"topic": "room", "record_id": "1", "title": "Zinc for", "abstract": "common cold", "label": 0},
]
# Made up, in the layouts of MeSH's descriptor files.
MESH_ASCII = "*NEWRECORD\nRECTYPE = D\nMH = Zinc\nENTRY = Common Cold|T047|NON\nMS = room\n"
MESH_XML = (
    "<DescriptorRecordSet><QualifierName><String>room</String></QualifierName>"
    "<Term><TermUI>T1</TermUI>\n <String>Zinc</String></Term>"
    "<Term><TermUI>T2</TermUI><String>Common Cold</String></Term></DescriptorRecordSet>"
)


@pytest.fixture
def table(tmp_path):
    return write_rows(tmp_path / "table.csv", TABLE, delimiter="|")


@pytest.mark.parametrize("terms", ["ZINC\n\ncommon cold\ncold sore\n", MESH_ASCII, MESH_XML])
def test_a_table_is_described_by_question(tmp_path, table, terms):
    (tmp_path / "terms").write_text(terms)
    described = invoke_json(command, table, "--question-column=topic", "--terms", tmp_path / "terms")
    assert described["reviews"]["zinc"] == {
        "records": 2,
        "relevant": 1,
        "without_abstract": 1,
        "prevalence": 0.5,
        "bm25_overlap": 0.5,
        "bm25_overlap_relevant": 1,
        "term_share": (3 / 4 + 0) / 2,
    }
    assert described["reviews"]["room"]["bm25_overlap_relevant"] is None
    assert (described["all"]["records"], described["all"]["bm25_overlap_relevant"]) == (3, 1)


def test_a_folders_index_gives_the_questions(tmp_path):
    write_rows(tmp_path / "listed.csv", TABLE[:2])
    write_rows(tmp_path / "unlisted.csv", TABLE[:2])
    (tmp_path / "notes.md").write_text("Not a review.")
    (tmp_path / "index.json").write_text(json.dumps({"listed": {"question": "room"}}))
    result = invoke(command, tmp_path, "--json")
    reviews = json.loads(result.stdout)["reviews"]
    assert (reviews["listed"]["bm25_overlap"], reviews["unlisted"]["bm25_overlap"]) == (0.5, None)
    assert "notes.md" in result.stderr
    assert "unlisted" in result.stderr


def test_data_that_cannot_be_told_apart_is_refused(tmp_path, table):
    with pytest.raises(InvalidInputError, match=r"no column 'review'\. Its other columns: topic"):
        invoke(command, table, "--question-column=review")
    with pytest.raises(InvalidInputError, match="2 reviews are named 'zinc'"):
        invoke(command, table, table, "--question-column=topic")
    with pytest.raises(InvalidInputError, match="line 3, has nothing in the column 'topic'"):
        invoke(command, write_rows(table, [TABLE[0], TABLE[1] | {"topic": ""}]), "--question-column=topic")
    (tmp_path / "index.json").write_text("[1]")
    with pytest.raises(InvalidInputError, match="not an index of reviews"):
        invoke(command, table)


def test_the_real_reviews_have_their_published_counts(real_data):
    described = invoke_json(command, real_data / "reviews/clef2017-cd010705.csv.gz")["all"]
    assert (described["records"], described["relevant"]) == (114, 23)
    assert described["bm25_overlap_relevant"] > described["bm25_overlap"]
