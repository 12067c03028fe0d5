"""Kinds of pairs that look like one paper and are two, and the reverse. Every paper here is made up."""

import pytest

from evisift.internal.references.duplicates import DuplicateIndex, Match
from evisift.internal.session.records import Record

TITLE = "Pedalling during dialysis and walking distance: a randomised trial"
GERMAN_TITLE = "Radfahren während der Dialyse und Gehstrecke: eine randomisierte Studie"
ABSTRACT = (
    "Adults on dialysis lose muscle quickly. We randomised 112 of them to a pedal machine or usual care for 12 weeks. "
    "Walking distance rose by 40 metres in the exercise group, and nobody was harmed. Nurses found the machines "
    "easy to clean, although storage was scarce. Larger units should offer pedalling at every session."
)
OTHER_ABSTRACT = (
    "We interviewed eighteen managers in Chile about buying exercise equipment. Cost and slow delivery were the "
    "main themes, and none had a budget line for it."
)
GERMAN_ABSTRACT = (
    "Erwachsene an der Dialyse verlieren rasch Muskeln. Wir haben 112 von ihnen für 12 Wochen einem Pedalgerät oder "
    "der üblichen Versorgung zugeteilt. Die Gehstrecke stieg in der Übungsgruppe um 40 Meter."
)
CONFERENCE = (("M3", "Conference Abstract"),)
UNPLACED = {"volume": "", "issue": "", "pages": ""}


def paper(title=TITLE, abstract="", **changes):
    fields = {
        "year": "2021",
        "journal": "Journal of Harbour Medicine",
        "volume": "48",
        "issue": "3",
        "pages": "210-219",
    }
    return Record("", title, abstract, authors=("Pellingar, Sven", "Corvane, Pavel"), **fields | changes)


def both_ways(*records):
    matches = []
    for first, second in (records, records[::-1]):
        index = DuplicateIndex()
        index.add(0, first, 0)
        matches.append(index.match(second))
    return matches


def assert_grouped(a, b):
    assert both_ways(a, b) == [Match(0, [])] * 2


def assert_apart_and_listed(a, b):
    assert both_ways(a, b) == [Match(None, [0])] * 2


@pytest.mark.parametrize(
    "shared",
    [
        {"issue": "Suppl 1", "pages": "S1-S48"},
        {"issue": "Suppl 1", "pages": "S120-S135"},
        {"issue": "", "pages": "120-125", "extra_fields": CONFERENCE},
        {"issue": "", "pages": "1-48"},
        {"issue": "S2", "pages": "77"},
        {"issue": "Suppl 1", "pages": ""},
    ],
)
@pytest.mark.parametrize(
    "titles",
    [
        (TITLE, "Winter vitamin deficiency among blood donors"),
        (TITLE, TITLE.replace("walking distance", "sleep")),
        (f"[{TITLE}]", "[Winter vitamin deficiency among blood donors]"),
    ],
)
def test_a_supplements_doi_joins_nothing(shared, titles):
    assert_apart_and_listed(*(paper(title, doi="10.5555/whole", **shared) for title in titles))


def test_in_a_supplement_a_longer_title_is_another_abstract():
    shared = {"doi": "10.5555/whole", "issue": "Suppl 1"}

    assert_apart_and_listed(paper(pages="S7", **shared), paper(f"{TITLE} in children", pages="S7", **shared))
    assert_grouped(paper(pages="S1-S48", **shared), paper(TITLE.upper(), pages="S1-S48", **shared))


@pytest.mark.parametrize(
    "meeting",
    [
        {"issue": "SUPPL.", "pages": ""},
        {"issue": "Suppl 3", "pages": "S210"},
        {"issue": "", "pages": "", "extra_fields": CONFERENCE},
        {**UNPLACED, "extra_fields": (("Document Type", "Meeting Abstract"),)},
        {**UNPLACED, "year": "2020", "extra_fields": (("TY", "CPAPER"),)},
        {**UNPLACED, "title": f"{TITLE} [abstract]"},
        {**UNPLACED, "journal": "Journal of Harbour Medicine. Conference: 9th Harbour Days"},
    ],
)
@pytest.mark.parametrize("later", [{}, UNPLACED])
@pytest.mark.parametrize("abstract", ["", ABSTRACT])
def test_a_conference_abstract_is_not_the_later_paper(meeting, later, abstract):
    assert_apart_and_listed(paper(abstract=abstract, **meeting), paper(abstract=abstract, **later))


@pytest.mark.parametrize("year", ["2020", "2021"])
def test_interim_figures_tell_an_unmarked_conference_abstract(year):
    assert_apart_and_listed(
        paper(abstract=ABSTRACT.replace("112", "38"), year=year, **UNPLACED), paper(abstract=ABSTRACT)
    )


def test_a_conference_abstract_is_grouped_with_its_unmarked_copy():
    assert_grouped(paper(issue="Suppl 1", pages="S7", extra_fields=CONFERENCE), paper(issue="", pages="S7"))


REGISTRY_NUMBERS = [
    "NCT0990023{}",
    "ISRCTN9900011{}",
    "2019-00123{}-42",
    "EUCTR2019-00123{}-42-DE",
    "ACTRN1269900000021{}",
    "ChiCTR190009999{}",
    "ChiCTR-IOR-1709999{}",
    "DRKS0009999{}",
    "CTRI/2019/04/09999{}",
    "JPRN-UMIN00009999{}",
    "jRCTs03199999{}",
    "IRCT20190101099999N{}",
    "PACTR20190199999999{}",
    "KCT000999{}",
    "TCTR2019010199{}",
    "NTR999{}",
    "RBR-9zz9z{}",
]
REGISTERED = {
    "id": lambda number: Record(number, TITLE, ABSTRACT),
    "extra field": lambda number: Record("", TITLE, ABSTRACT, extra_fields=(("Main ID", number),)),
    "link": lambda number: Record("", TITLE, ABSTRACT, extra_fields=(("UR", f"https://example.org/?id={number}"),)),
    "abstract": lambda number: paper(abstract=f"{ABSTRACT} Registered as {number}.", **UNPLACED),
}


@pytest.mark.parametrize("number", REGISTRY_NUMBERS)
@pytest.mark.parametrize("place", REGISTERED)
def test_sister_trials_are_told_by_their_numbers(number, place):
    trial = REGISTERED[place]

    assert_apart_and_listed(trial(number.format(1)), trial(number.format(2)))
    assert_grouped(trial(number.format(1)), trial(number.format(1)))


def test_sister_trials_may_name_each_other():
    abstract = f"{ABSTRACT} NCT09900231 and NCT09900244 share one design."

    assert_apart_and_listed(Record("NCT09900231", TITLE, abstract), Record("NCT09900244", TITLE, abstract))


def test_one_trial_may_have_two_numbers_and_no_summary():
    both = Record("2019-001231-42", TITLE, ABSTRACT, extra_fields=(("Secondary ID", "NCT 09900231"),))

    assert_grouped(Record("NCT09900231", TITLE, ABSTRACT), both)
    assert_grouped(Record("NCT09900231", TITLE), Record("7", TITLE, extra_fields=(("TrialID", "NCT09900231"),)))


@pytest.mark.parametrize(
    "words",
    [
        "microvascular|macrovascular",
        "hypertension|hypotension",
        "interobserver|intraobserver",
        "abduction|adduction",
        "osteoblasts|osteoclasts",
        "dysphagia|dysphasia",
        "nitrate|nitrite",
        "typical|atypical",
        "men|women",
        "CD4+ cells|CD4- cells",
        "CD4<sup>+</sup> cells|CD4<sup>−</sup> cells",
        "HR+/HER2- cancer|HR-/HER2+ cancer",
        "hepatitis B|hepatitis C",
        "protein S|protein Z",
        "factor XI|factor XII",
        "IFN-α|IFN-β",
        "IL-1|IL-1β",
        "age <65|age >65",
        "age &lt;65|age ≥65",
        "1.5 mg|15 mg",
        "-20 degrees|20 degrees",
        "small cell cancer|non-small cell cancer",
        "CLEARWATER|CLEARWATER-2",
    ],
)
@pytest.mark.parametrize("shape", ["Shift work and {} in older night nurses", "Shift work in older night nurses: {}"])
@pytest.mark.parametrize("place", [{"pages": "212"}, {"pages": "", "abstract": ABSTRACT}, {"pages": ""}, UNPLACED])
def test_a_small_change_of_meaning_parts_two_titles(words, shape, place):
    assert_apart_and_listed(*(paper(shape.format(each), **place) for each in words.split("|")))


@pytest.mark.parametrize(
    "words",
    [
        "paroxysmal|paroxsmal",
        "rehabilitation|rehabilitaiton",
        "eculizumab|eculizamab",
        "leucocyte sulphate|leukocyte sulfate",
        "randomised tumour centres|randomized tumor centers",
        "TNF-α|TNF-alpha",
        "type II|type 2",
        "1,500 steps|1500 steps",
        "age ≥65|age > or = 65",
        "CD4+ cells|CD4(+) cells",
        "CD4+ cells|CD4-positive cells",
        'E. coli|<span class="taxon">E. coli</span>',
        "CO2|CO&lt;sub&gt;2&lt;/sub&gt;",
    ],
)
@pytest.mark.parametrize("pages", ["210-219", "212", ""])
def test_a_slip_or_another_spelling_does_not(words, pages):
    assert_grouped(*(paper(f"Shift work and {each} in older night nurses", pages=pages) for each in words.split("|")))


def test_one_letter_for_another_is_a_slip_only_if_pages_or_abstract_agree():
    titles = "Night nurses who smoke and take cytisine", "Night nurses who smoke and take cytosine"

    assert_apart_and_listed(*(paper(title, pages="212") for title in titles))
    assert_grouped(*(paper(title) for title in titles))
    assert_grouped(*(paper(title, ABSTRACT, pages="") for title in titles))


@pytest.mark.parametrize("place", [{}, {"pages": "212"}, {"pages": "", "doi": "10.5555/a"}, UNPLACED])
def test_one_title_with_plainly_different_abstracts(place):
    assert_apart_and_listed(paper(abstract=ABSTRACT, **place), paper(abstract=OTHER_ABSTRACT, **place))


@pytest.mark.parametrize("identifier", [{"pmid": "7"}, {"doi": "10.5555/a"}])
def test_a_database_may_write_its_own_abstract(identifier):
    assert_grouped(paper(abstract=ABSTRACT, **identifier), paper(abstract=OTHER_ABSTRACT, **identifier))


@pytest.mark.parametrize(
    "copy",
    [
        ABSTRACT[:150] + "...",
        ABSTRACT[:56],
        ABSTRACT[40:],
        GERMAN_ABSTRACT,
        "透析患者的肌肉流失很快。我们将112名患者随机分为踏车组和常规护理组，为期12周。运动组的步行距离增加了40米。",
        f"{ABSTRACT} Copyright © 2021 Harbour Press. All rights reserved.",
        f"© 2021 The Authors. {ABSTRACT}",
        f"<h4>BACKGROUND</h4> {ABSTRACT.upper()}",
        "No abstract is available for this item, although the publisher offers the full text to its subscribers.",
    ],
)
@pytest.mark.parametrize("place", [{}, {"issue": "", "pages": ""}])
def test_another_rendering_of_the_abstract_does_not(copy, place):
    assert_grouped(paper(abstract=ABSTRACT), paper(abstract=copy, **place))


@pytest.mark.parametrize(
    "early",
    [
        {"abstract": ABSTRACT},
        {"abstract": f"{ABSTRACT} © 2020 Harbour Press.", "pages": "1-10"},
        {"abstract": ABSTRACT, "year": "2019", "volume": "0", "issue": "0"},
        {"extra_fields": (("M3", "Article in Press"),)},
    ],
)
def test_online_first_is_grouped_with_the_issue_that_follows(early):
    assert_grouped(paper(**{**UNPLACED, "year": "2020", **early}), paper(abstract=ABSTRACT))


def test_an_earlier_year_with_nothing_else_is_left_in_doubt():
    assert_apart_and_listed(paper(year="2020", **UNPLACED), paper(abstract=ABSTRACT))


@pytest.mark.parametrize(
    ("number", "pages", "abstract"),
    [("e0251234", "1-14", ""), ("45", "1-9", ""), ("104523", "210-219", ABSTRACT), ("e1234", "", "")],
)
def test_an_article_number_stands_for_pages(number, pages, abstract):
    assert_grouped(paper(abstract=abstract, pages=number), paper(abstract=abstract, pages=pages))


def test_two_article_numbers_are_two_papers():
    assert_apart_and_listed(paper(pages="e0251234", issue=""), paper(pages="e0259999"))


@pytest.mark.parametrize(
    "titles",
    [
        (f"[{TITLE}].", TITLE),
        (f"{TITLE} [{GERMAN_TITLE}]", f"[{TITLE}]"),
        (f"{TITLE} [{GERMAN_TITLE}]", GERMAN_TITLE),
        (f"{GERMAN_TITLE} [{TITLE}]", f"{TITLE}. [German]"),
        (f"{GERMAN_TITLE} [{TITLE}]", f"{TITLE} [{GERMAN_TITLE}]"),
    ],
)
@pytest.mark.parametrize("pages", ["210-219", ""])
def test_a_title_in_brackets_is_a_translation(titles, pages):
    assert_grouped(*(paper(title, pages=pages) for title in titles))


def test_a_translation_is_grouped_with_the_original_on_its_pages():
    spanish = paper("Pedaleo y distancia recorrida en diálisis", journal="Revista de Medicina Portuaria")

    assert_grouped(paper(f"[{TITLE}]", ABSTRACT), spanish)


@pytest.mark.parametrize("abstract", ["&#" + "9" * 5000, "\ud800" * 200, "the " * 200, "©" * 200, "<" * 5000])
def test_any_text_can_be_matched(abstract):
    assert_grouped(paper(abstract=abstract), paper(abstract=abstract))
