import pytest
from playwright.sync_api import expect

from tests.console.review import call, cast, create_session, papers, ris

DECIDED = "title,label\nA made-up trial of socks,1\nA made-up survey of hats,0\nA made-up history of gloves,\n"
SOCKS = "Woollen socks for cold feet in night shift workers: a made-up randomised trial"
MESSY = f"""record_id,title,authors,year,journal,volume,pages,doi
a,{SOCKS},"Author, A",2020,Made-up Journal,3,10-19,10.5555/socks
b,{SOCKS.upper()},"Author, A",2020,Made-up Journal,3,10-19,10.5555/socks
c,{SOCKS},"Author, A",2019,Made-up Congress,7,S44,
d,,"Author, B",2018,Made-up Journal,1,1-2,
e,A made-up\0 survey of hats,"Author, C",2017,Made-up Journal,1,5-6,
"""


@pytest.fixture
def session(console, gateway):
    name = create_session(gateway, [], deduplicate=True)
    console.visit(name, "searches")
    return name


def counts(gateway, session):
    return call(gateway, "GetProgress", session=session)["counts"]


def test_skips_warnings_and_duplicates_are_shown_and_can_be_overruled(console, gateway, session):
    console.add_file("messy.csv", MESSY)
    files = console.section("Searches")
    expect(files).to_contain_text("4 records added. 1 of them grouped as duplicates.")
    console.page.reload()
    expect(files).to_contain_text("1 entry could not be read")
    expect(files.get_by_text("Line 5:")).to_be_visible()
    expect(files.get_by_text("NUL characters were removed.")).to_be_visible()
    expect(console.section("Grouped as duplicates")).to_contain_text(SOCKS.upper())
    expect(console.section("Possible duplicates")).to_contain_text("Made-up Congress")

    console.button("Same paper: group them").click()
    expect(console.section("Possible duplicates")).to_contain_text("Grouped.")
    assert counts(gateway, session)["duplicates"] == 2
    expect(console.button("Different papers: split them")).to_have_count(2)
    console.button("Different papers: split them").first.click()
    expect(console.section("Grouped as duplicates")).to_contain_text("Split.")
    assert counts(gateway, session)["duplicates"] == 1


def test_a_doubtful_pair_can_be_kept_apart(console, gateway, session):
    console.add_file("messy.csv", MESSY)
    console.button("Keep apart").click()
    expect(console.section("Possible duplicates")).to_contain_text("Kept apart.")
    assert call(gateway, "ListDuplicates", session=session, doubtful=True)["pairs"] == []
    assert counts(gateway, session)["duplicates"] == 1


@pytest.mark.parametrize(
    ("keep", "said", "unseen"),
    [(True, "holds 2 earlier decisions", 1), (False, "decisions in the file were ignored", 3)],
)
def test_a_file_with_earlier_decisions_says_so(console, gateway, session, keep, said, unseen):
    console.choose_file("decided.csv", DECIDED)
    console.page.get_by_label("Keep any screening decisions").set_checked(keep)
    console.button("Add to the session").click()
    expect(console.section("Searches")).to_contain_text(said)
    assert counts(gateway, session)["unseen"] == unseen


def test_a_whole_file_can_be_given_one_decision(console, gateway, session):
    console.choose_file("irrelevant.csv", "title\nA made-up trial of socks\nA made-up survey of hats\n")
    console.page.get_by_role("combobox", name="Decision").select_option(label="Exclude every record")
    console.button("Add to the session").click()
    expect(console.section("Searches")).to_contain_text("holds 2 earlier decisions")
    assert counts(gateway, session)["excluded"] == 2


def test_a_dropped_file_that_cannot_be_read_does_not_stop_the_next(console, session):
    dropped = console.page.evaluate_handle(
        """(text) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(64 * 2 ** 20)], "huge.ris"));
          transfer.items.add(new File(["%PDF-1.7"], "paper.pdf"));
          transfer.items.add(new File([text], "good.csv"));
          return transfer;
        }""",
        DECIDED,
    )
    console.page.get_by_text("Drop files here").dispatch_event("drop", {"dataTransfer": dropped})
    console.button("Add to the session").click()
    expected = [
        "3 records added",
        "huge.risDismissNothing was added. It is larger than 63 MiB",
        "paper.pdfDismissNothing was added.",
    ]
    expect(console.section("Searches").get_by_role("listitem")).to_contain_text(expected)


def test_searches_are_listed_for_everyone_and_each_can_be_undone(new_console, console, gateway, session):
    console.choose_file("one.ris", ris(papers(6)), "PubMed", "2026-03-01")
    console.choose_file("mistake.ris", ris(papers(20)))
    console.button("Remove mistake.ris").click()
    console.add_file("messy.csv", MESSY)
    console.add_file("two.ris", ris(papers(9)[4:]), "Embase")
    expect(console.section("Searches")).to_contain_text("3 records added")

    colleague = new_console(timezone_id="America/Los_Angeles")
    colleague.visit(session, "searches")
    searches = colleague.section("Searches")
    expect(searches.get_by_role("heading", level=3)).to_have_text(["PubMed", "messy.csv", "Embase"])
    for said in (
        "one.ris · ris · searched on 1 Mar 2026 · added on",
        "3 records added. The session already had 2 more.",
        "1 entry repeated another, or could not be read.",
        "NUL characters were removed.",
    ):
        expect(searches).to_contain_text(said)

    colleague.button("Undo messy.csv").click()
    colleague.button("Undo the search").click()
    expect(searches).to_contain_text("Undone: 4 records removed.")
    expect(colleague.section("Possible duplicates")).to_contain_text("None.")
    cast(gateway, session, "first", {"r0": "include"})
    for answer, total in (("Cancel", 9), ("Remove records and votes", 5)):
        colleague.button("Undo PubMed").click()
        colleague.button("Undo the search").click()
        expect(colleague.dialog).to_contain_text("People have voted on records that only this search found.")
        colleague.button(answer).click()
        expect(colleague.page.locator(".tally")).to_contain_text(f"Records{total}")
    expect(searches).to_contain_text("Undone: 4 records removed. Another search also found 2, which stay.")
    expect(console.section("Searches").get_by_role("heading", level=3)).to_have_text(["Embase"])
    colleague.add_file("one.ris", ris(papers(6)))
    expect(searches).not_to_contain_text("Undone")


def test_repeated_and_known_records_are_said_to_be_there(console, gateway, session):
    searches = console.section("Searches")
    for name, text, said in (
        ("twice.ris", ris(papers(3) + papers(2)), "2 entries repeated an earlier one in the file."),
        ("twice.ris", ris(papers(3) + papers(2)), "This file had been added before. Its records are all here, once."),
        ("known.ris", ris(papers(2)), "No new record: the session already has the 2 in this file."),
        ("yes.csv", "title,label\nA made-up trial,1\n", "1 earlier decision"),
        ("no.csv", "title,label\nA made-up trial,0\n", "the record keeps its earlier vote, not the file's “exclude”"),
    ):
        console.add_file(name, text)
        expect(searches).to_contain_text(said)

    stored = []
    console.intercept("ImportFile", lambda route: stored.append(route.fetch()))
    console.add_file("cut.ris", ris(papers(5)))
    expect(searches).to_contain_text("2 records added. The session already had 3 more.")
    console.page.reload()
    expect(searches).to_contain_text("Some or all of its records may be here.")
    expect(searches).to_contain_text("2 records added.")
    for alarming in ("left out", "Not imported", "Nothing was added", "skipped", "could not be read"):
        assert alarming not in searches.inner_text()
    assert counts(gateway, session)["total"] == 6


def test_the_encoders_progress_is_shown(console, gateway):
    session = create_session(gateway, [])
    progress = call(gateway, "GetProgress", session=session)
    # This gateway has no embedder.
    progress["embedding"] = {"encoder": "minilm", "done": 300, "total": 1200, "inUse": False, "problem": ""}
    console.intercept("GetProgress", lambda route: route.fulfill(json=progress))
    # The address that this page had in the first release.
    console.visit(session, "records")
    bar = console.page.get_by_role("progressbar", name="minilm has read 300 of 1,200 texts")
    expect(bar).to_have_js_property("position", 0.25)
