"""Every paper here is made up."""

from dataclasses import replace

import pytest

from evisift.internal.references.duplicates import DuplicateIndex, Match
from evisift.internal.session.records import Record

TITLE = "Afternoon naps and haemoglobin in adults with type 2 diabetes"
ABSTRACT = "We asked four hundred adults to nap after lunch for a year, and measured their blood in each season. " * 3
PAPER = Record(
    "",
    TITLE,
    authors=("Müller, Anna", "van der Berg, Ben", "Li, Carla"),
    year="2021",
    journal="National Journal of Rest",
    volume="12",
    issue="3",
    pages="101-109",
)
NOWHERE = {"journal": "", "volume": "", "issue": "", "pages": ""}


def paper(**changes):
    return replace(PAPER, **changes)


def last_match(*records):
    index = DuplicateIndex()
    for key, record in enumerate(records):
        match = index.match(record)
        index.add(key, record, key if match.group is None else match.group)
    return match


SAME = {
    "case and markup": (PAPER, paper(title=f"<i>{TITLE.upper()}</i>. [Review] [32 refs]")),
    "spelling": (PAPER, paper(title=TITLE.replace("haem", "hem"), volume="", issue="", pages="")),
    "a slip": (PAPER, paper(title=TITLE.replace("diabetes", "diabtes").replace("2", "II"))),
    "abbreviations": (PAPER, paper(authors=("Muller A", "Berg B"), journal="Natl J Rest", pages="101-9")),
    "a subtitle": (PAPER, paper(title=f"{TITLE}: a trial")),
    "two translations": (paper(title=f"[{TITLE}]"), paper(title="Midday sleep and blood sugar. [German]")),
    "doi": (paper(doi="10.5555/A"), Record("", TITLE, doi="https://doi.org/10.5555/a")),
    "pubmed id": (paper(pmid="7"), paper(pmid="7", title="Mittagsschlaf", **NOWHERE)),
    "ahead of print": (paper(doi="10.5555/a"), paper(doi="10.5555/a", year="2019", pages="1-9", volume="")),
    "text alone": (Record("", TITLE, ABSTRACT), Record("", f"{TITLE}.", ABSTRACT.upper())),
    "one correction": (paper(title=f"Erratum: {TITLE}"), paper(title=f"{TITLE} (vol 11, pg 5, 2020)")),
    "chinese": (
        paper(title="午睡对成年人血糖的影响", authors=("王明",)),
        paper(title="午睡对成年人 血糖的影响。", authors=("王明",)),
    ),
    "cyrillic": (paper(title="Дневной сон взрослых"), paper(title="ДНЕВНОЙ СОН ВЗРОСЛЫХ.")),
}
DIFFERENT = {
    "a conference abstract": (PAPER, paper(issue="Suppl 1", pages="S7")),
    "another journal": (PAPER, paper(journal="Invented Motion", volume="", issue="", pages="")),
    "an update": (paper(volume="", pages="CD001"), paper(volume="", pages="CD001", year="2022", issue="7")),
    "an update, by its text": (
        Record("", TITLE, f"{ABSTRACT}Two trials."),
        Record("", TITLE, f"{ABSTRACT}Six trials."),
    ),
    "two dois": (paper(doi="10.5555/a"), paper(doi="10.5555/b")),
    "two pubmed ids": (paper(pmid="7"), paper(pmid="8")),
    "a correction": (paper(doi="10.5555/a"), paper(title=f"Correction: {TITLE}", doi="10.5555/a", **NOWHERE)),
    "a reply": (paper(pages="7"), paper(title=f"{TITLE} - reply", pages="7")),
    "two letters": (paper(pages="7-9"), paper(pages="7-9", authors=("Okafor, Dan",))),
    "two parts": (paper(title=f"{TITLE}. Part I"), paper(title=f"{TITLE}. Part II")),
    "one page of abstracts": (paper(pages="S7"), paper(pages="S7", title=TITLE.replace("adults", "children"))),
    "a supplement's doi": (
        paper(doi="10.5555/s", pages="1-400"),
        paper(doi="10.5555/s", pages="1-400", title=TITLE.replace("and", "but not")),
    ),
    "one letter": (
        paper(title=f"{TITLE} and microvascular harm", **NOWHERE),
        paper(title=f"{TITLE} and macrovascular harm", **NOWHERE),
    ),
    "a sign": (paper(title=f"HER2+ {TITLE}", **NOWHERE), paper(title=f"HER2- {TITLE}", **NOWHERE)),
    "one character": (
        paper(title="午睡对成年男性血糖的影响", pages="7"),
        paper(title="午睡对成年女性血糖的影响", pages="7"),
    ),
    "a vowel sign": (paper(title="वयस्कों में दिल की जांच", **NOWHERE), paper(title="वयस्कों में दाल की जांच", **NOWHERE)),
    "a common title": (Record("", "Editorial", year="2021"), Record("", "Editorial", year="2021")),
    "a title alone": (Record("", TITLE), Record("", TITLE)),
    "nothing but punctuation": (Record("", "?"), Record("", "!")),
}


@pytest.mark.parametrize("case", SAME)
def test_one_publication_is_grouped(case):
    assert last_match(*SAME[case]) == last_match(*reversed(SAME[case])) == Match(0, [])


@pytest.mark.parametrize("case", DIFFERENT)
def test_two_publications_are_kept_apart(case):
    assert last_match(*DIFFERENT[case]).group is None
    assert last_match(*reversed(DIFFERENT[case])).group is None


@pytest.mark.parametrize("case", ["a conference abstract", "two dois", "a correction", "a title alone"])
def test_a_doubtful_pair_is_listed(case):
    assert last_match(*DIFFERENT[case]).doubtful == [0]


def test_a_sparse_record_never_links_two_publications():
    abstract, sparse = paper(issue="9", pages="S7"), paper(volume="", issue="", pages="")

    assert last_match(PAPER, abstract, sparse) == Match(None, [0, 1])
    assert last_match(sparse, PAPER, abstract) == Match(None, [0])


def test_an_identifier_decides_between_two_groups():
    sparse = paper(volume="", issue="", pages="", doi="10.5555/a")

    assert last_match(paper(issue="9", pages="S7"), paper(doi="10.5555/a"), sparse) == Match(1, [0])


def test_match_changes_nothing_and_a_split_group_stays_split():
    index = DuplicateIndex()
    index.add(5, PAPER, 5)
    index.add(9, PAPER, 9)

    assert index.match(PAPER) == index.match(paper()) == Match(5, [9])
    assert len(index) == 2


def test_a_copy_is_found_among_many_records_of_one_title():
    editorials = [paper(title="Editorial", volume=str(volume)) for volume in range(1, 200)]

    assert last_match(*editorials, editorials[0]).group == 0
