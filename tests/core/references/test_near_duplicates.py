"""Made-up pairs by one team, in one journal and year, that say little else."""

import pytest

from evisift.internal.references.duplicates import DuplicateIndex
from evisift.internal.session.records import Record

TITLE = "Planned naps and alertness in hospital nurses on night shifts"
ABSTRACT = (
    "We randomised 240 nurses on twelve wards to a planned nap or usual breaks and measured alertness with a "
    "vigilance task. Lapses fell by 31% in the nap group."
)


def paper(title=TITLE, abstract="", **fields):
    return Record("", title, abstract, authors=("Okafor, N.", "Tan, W."), journal="Rest", **{"year": "2020"} | fields)


def outcome(*pair):
    outcomes = set()
    for first, second in (pair, pair[::-1]):
        index = DuplicateIndex()
        index.add(0, first, 0)
        match = index.match(second)
        outcomes.add("grouped" if match.group is not None else "listed" if match.doubtful else "apart")
    (only,) = outcomes
    return only


@pytest.mark.parametrize(
    "words", ["Rh(-)|Rh", "p53-/-|p53", "♂|♀", "C#|C", "simulation|stimulation", "Indian|Indiana", "silicon|silicone"]
)
def test_one_sign_or_letter_parts_two_papers_of_a_volume(words):
    assert outcome(*(paper(f"{TITLE} with {each} groups", volume="12") for each in words.split("|"))) == "listed"


@pytest.mark.parametrize("words", ["day–night|day-night", "part #2|part 2", "pre-/post-nap|pre/post nap"])
def test_other_dashes_and_hashes_are_punctuation(words):
    assert outcome(*(paper(f"{TITLE} with {each} groups", volume="12") for each in words.split("|"))) == "grouped"


@pytest.mark.parametrize("shared", [{"doi": "10.1000/rest.v12.s1"}, {"doi": "10.1000/rest12", "pages": "1-450"}])
@pytest.mark.parametrize("other", [f"{TITLE}: a qualitative substudy", "[Caffeine and errors among junior doctors]"])
def test_the_doi_of_a_supplement_or_volume_joins_no_two_titles(shared, other):
    assert outcome(paper(**shared), paper(other, **shared)) == "listed"


def test_a_greek_letter_makes_no_title_a_translation():
    assert outcome(paper(doi="10.1000/a"), paper("The χ2 test and errors among doctors", doi="10.1000/a")) == "listed"


@pytest.mark.parametrize(
    "kind", [("N1", "Conference Abstract"), ("EndNote 0", "Conference Paper"), ("TY", "THES"), ("M3", "Preprint")]
)
def test_an_earlier_report_is_not_the_paper(kind):
    early, late = paper(abstract=ABSTRACT, extra_fields=(kind,)), paper(abstract=ABSTRACT, volume="12", pages="11-19")

    assert outcome(early, late) == "listed"
    assert outcome(early, early) == "grouped"


@pytest.mark.parametrize(
    "number",
    [
        "nct0123456{}",
        "NCT\xa00123456{}",
        "ISRCTN number: 1234567{}",
        "ANZCTR 1261200012345{}",
        "2015–00123{}–12",
        "NL-OMON1234{}",
        "NL6312{}.018.17",
        "PER-01{}-19",
        "EUPAS1234{}",
        "CTR2019012{}",
    ],
)
@pytest.mark.parametrize("as_keyword", [False, True])
def test_sister_trials_in_any_spelling_of_their_numbers(number, as_keyword):
    a, b = (
        paper(abstract=ABSTRACT, keywords=(each,)) if as_keyword else paper(abstract=f"{ABSTRACT} {each}")
        for each in map(number.format, "12")
    )

    assert (outcome(a, b), outcome(a, a)) == ("listed", "grouped")


def test_ahead_of_print_may_stand_for_the_volume():
    assert outcome(paper(year="2019", volume="ahead-of-print"), paper(volume="12", pages="11-19")) == "grouped"
