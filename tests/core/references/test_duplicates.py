"""Which records are one publication, and which only look like it. Every paper here is made up."""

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
NOWHERE = {"journal": "", **UNPLACED}
AUTHORS = ("Müller, Anna", "van der Berg, Ben", "Li, Carla")


def paper(title=TITLE, abstract="", **changes):
    citation = {"year": "2021", "journal": "National Journal of Rest", "volume": "48", "issue": "3", "pages": "210-219"}
    return Record("", title, abstract, **{"authors": AUTHORS} | citation | changes)


def sparse_paper(title=TITLE, abstract="", **changes):
    """Only the team, the journal and the year are known."""
    return paper(title, abstract, **UNPLACED | changes)


def last_match(*records):
    index = DuplicateIndex()
    return [index.match_and_add(key, record) for key, record in enumerate(records)][-1]


def assert_grouped(a, b):
    assert last_match(a, b) == last_match(b, a) == Match(0, [])


def assert_apart_and_listed(a, b):
    assert last_match(a, b) == last_match(b, a) == Match(None, [0])


NAPS = "Afternoon naps and haemoglobin in adults with type 2 diabetes"
SAME = {
    "case and markup": (paper(), paper(f"<i>{TITLE.upper()}</i>. [Review] [32 refs]")),
    "spelling": (paper(NAPS), sparse_paper(NAPS.replace("haem", "hem"))),
    "a slip": (paper(NAPS), paper(NAPS.replace("diabetes", "diabtes").replace("2", "II"))),
    "abbreviations": (paper(), paper(authors=("Muller A", "Berg B"), journal="Natl J Rest", pages="210-9")),
    "a subtitle": (paper(), paper(f"{TITLE}: a trial")),
    "two translations": (paper(f"[{NAPS}]"), paper("Midday sleep and blood sugar. [German]")),
    "doi": (paper(doi="10.5555/A"), Record("", TITLE, doi="https://doi.org/10.5555/a")),
    "pubmed id": (paper(pmid="7"), paper(pmid="7", title="Mittagsschlaf", **NOWHERE)),
    "ahead of print": (paper(doi="10.5555/a"), paper(doi="10.5555/a", year="2019", pages="1-9", volume="")),
    "text alone": (Record("", TITLE, ABSTRACT), Record("", f"{TITLE}.", ABSTRACT.upper())),
    "one correction": (paper(f"Erratum: {TITLE}"), paper(f"{TITLE} (vol 11, pg 5, 2020)")),
    "chinese": (
        paper("午睡对成年人血糖的影响", authors=("王明",)),
        paper("午睡对成年人 血糖的影响。", authors=("王明",)),
    ),
    "cyrillic": (paper("Дневной сон взрослых"), paper("ДНЕВНОЙ СОН ВЗРОСЛЫХ.")),
}
DIFFERENT = {
    "a conference abstract": (paper(), paper(issue="Suppl 1", pages="S7")),
    "another journal": (paper(), paper(journal="Invented Motion", volume="", issue="", pages="")),
    "an update": (paper(volume="", pages="CD001"), paper(volume="", pages="CD001", year="2022", issue="7")),
    "an update, by its text": (
        Record("", TITLE, f"{ABSTRACT}Two trials."),
        Record("", TITLE, f"{ABSTRACT}Six trials."),
    ),
    "two dois": (paper(doi="10.5555/a"), paper(doi="10.5555/b")),
    "two pubmed ids": (paper(pmid="7"), paper(pmid="8")),
    "a correction": (paper(doi="10.5555/a"), paper(f"Correction: {TITLE}", doi="10.5555/a", **NOWHERE)),
    "a reply": (paper(pages="7"), paper(f"{TITLE} - reply", pages="7")),
    "two letters": (paper(pages="7-9"), paper(pages="7-9", authors=("Okafor, Dan",))),
    "two parts": (paper(f"{TITLE}. Part I"), paper(f"{TITLE}. Part II")),
    "one page of abstracts": (paper(NAPS, pages="S7"), paper(NAPS.replace("adults", "children"), pages="S7")),
    "a supplement's doi": (
        paper(doi="10.5555/s", pages="1-400"),
        paper(doi="10.5555/s", pages="1-400", title=TITLE.replace("and", "but not")),
    ),
    "one letter": (
        paper(f"{TITLE} and microvascular harm", **NOWHERE),
        paper(f"{TITLE} and macrovascular harm", **NOWHERE),
    ),
    "a sign": (paper(f"HER2+ {TITLE}", **NOWHERE), paper(f"HER2- {TITLE}", **NOWHERE)),
    "one character": (
        paper("午睡对成年男性血糖的影响", pages="7"),
        paper("午睡对成年女性血糖的影响", pages="7"),
    ),
    "a vowel sign": (paper("वयस्कों में दिल की जांच", **NOWHERE), paper("वयस्कों में दाल की जांच", **NOWHERE)),
    "a common title": (Record("", "Editorial", year="2021"), Record("", "Editorial", year="2021")),
    "a title alone": (Record("", TITLE), Record("", TITLE)),
    "nothing but punctuation": (Record("", "?"), Record("", "!")),
}


@pytest.mark.parametrize("case", SAME)
def test_one_publication_is_grouped(case):
    assert_grouped(*SAME[case])


@pytest.mark.parametrize("case", DIFFERENT)
def test_two_publications_are_kept_apart(case):
    assert last_match(*DIFFERENT[case]).group is None
    assert last_match(*reversed(DIFFERENT[case])).group is None


@pytest.mark.parametrize("case", ["a conference abstract", "two dois", "a correction", "a title alone"])
def test_a_doubtful_pair_is_listed(case):
    assert last_match(*DIFFERENT[case]).doubtful == [0]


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


@pytest.mark.parametrize("shared", [{"doi": "10.1000/rest.v12.s1"}, {"doi": "10.1000/rest12", "pages": "1-450"}])
@pytest.mark.parametrize("other", [f"{TITLE}: a qualitative substudy", "[Caffeine and errors among junior doctors]"])
def test_the_doi_of_a_supplement_or_volume_joins_no_two_titles(shared, other):
    assert_apart_and_listed(sparse_paper(**shared), sparse_paper(other, **shared))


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
        {**UNPLACED, "journal": "National Journal of Rest. Conference: 9th Harbour Days"},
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


@pytest.mark.parametrize(
    "kind", [("N1", "Conference Abstract"), ("EndNote 0", "Conference Paper"), ("TY", "THES"), ("M3", "Preprint")]
)
def test_an_earlier_report_is_not_the_paper(kind):
    early, late = (
        sparse_paper(abstract=ABSTRACT, extra_fields=(kind,)),
        sparse_paper(abstract=ABSTRACT, volume="12", pages="11-19"),
    )

    assert_apart_and_listed(early, late)
    assert_grouped(early, early)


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
        sparse_paper(abstract=ABSTRACT, keywords=(each,)) if as_keyword else sparse_paper(abstract=f"{ABSTRACT} {each}")
        for each in map(number.format, "12")
    )

    assert_apart_and_listed(a, b)
    assert_grouped(a, a)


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
        "age >=65|age >65",
        "age ≤65|age <65",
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
        "age ≥65|age >=65",
        "CD4+ cells|CD4(+) cells",
        "CD4+ cells|CD4-positive cells",
        'E. coli|<span class="taxon">E. coli</span>',
        "CO2|CO&lt;sub&gt;2&lt;/sub&gt;",
    ],
)
@pytest.mark.parametrize("pages", ["210-219", "212", ""])
def test_a_slip_or_another_spelling_does_not(words, pages):
    assert_grouped(*(paper(f"Shift work and {each} in older night nurses", pages=pages) for each in words.split("|")))


@pytest.mark.parametrize(
    "words", ["Rh(-)|Rh", "p53-/-|p53", "♂|♀", "C#|C", "simulation|stimulation", "Indian|Indiana", "silicon|silicone"]
)
def test_one_sign_or_letter_parts_two_papers_of_a_volume(words):
    assert_apart_and_listed(*(sparse_paper(f"{TITLE} with {each} groups", volume="12") for each in words.split("|")))


@pytest.mark.parametrize("words", ["day–night|day-night", "part #2|part 2", "pre-/post-nap|pre/post nap"])
def test_other_dashes_and_hashes_are_punctuation(words):
    assert_grouped(*(sparse_paper(f"{TITLE} with {each} groups", volume="12") for each in words.split("|")))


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


def test_ahead_of_print_may_stand_for_the_volume():
    assert_grouped(sparse_paper(year="2020", volume="ahead-of-print"), sparse_paper(volume="12", pages="11-19"))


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


def test_a_greek_letter_makes_no_title_a_translation():
    assert_apart_and_listed(
        sparse_paper(doi="10.1000/a"), sparse_paper("The χ2 test and errors among doctors", doi="10.1000/a")
    )


def test_a_translation_is_grouped_with_the_original_on_its_pages():
    spanish = paper("Pedaleo y distancia recorrida en diálisis", journal="Revista de Medicina Portuaria")

    assert_grouped(paper(f"[{TITLE}]", ABSTRACT), spanish)


@pytest.mark.parametrize("abstract", ["&#" + "9" * 5000, "\ud800" * 200, "the " * 200, "©" * 200, "<" * 5000])
def test_any_text_can_be_matched(abstract):
    assert_grouped(paper(abstract=abstract), paper(abstract=abstract))


def test_a_sparse_record_never_links_two_publications():
    abstract, sparse = paper(issue="9", pages="S7"), sparse_paper()

    assert last_match(paper(), abstract, sparse) == Match(None, [0, 1])
    assert last_match(sparse, paper(), abstract) == Match(None, [0])


def test_an_identifier_decides_between_two_groups():
    sparse = sparse_paper(doi="10.5555/a")

    assert last_match(paper(issue="9", pages="S7"), paper(doi="10.5555/a"), sparse) == Match(1, [0])


def test_a_split_group_stays_split():
    index = DuplicateIndex()
    index.add(5, paper(), 5)
    index.add(9, paper(), 9)

    assert index.match_and_add(10, paper()) == Match(5, [9])


def test_a_copy_is_found_among_many_records_of_one_title():
    editorials = [paper(title="Editorial", volume=str(volume)) for volume in range(1, 200)]

    assert last_match(*editorials, editorials[0]).group == 0
