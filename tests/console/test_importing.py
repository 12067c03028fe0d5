import pytest
from playwright.sync_api import expect

from tests.console.review import call, create_session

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
    console.visit(name, "records")
    return name


def counts(gateway, session):
    return call(gateway, "GetProgress", session=session)["counts"]


def test_skips_warnings_and_duplicates_are_shown_and_can_be_overruled(console, gateway, session):
    console.add_file("messy.csv", MESSY)
    files = console.section("Files")
    expect(files).to_contain_text("4 records added. 1 of them grouped as duplicates.")
    console.page.reload()
    expect(files).to_contain_text("1 entry skipped")
    expect(files.get_by_text("Line 5:")).to_be_visible()
    expect(files.get_by_text("NUL characters were removed.")).to_be_visible()
    expect(console.section("Grouped as duplicates")).to_contain_text(SOCKS.upper())
    expect(console.section("Possible duplicates")).to_contain_text("Made-up Congress")

    console.button("Same paper: group them").click()
    expect(console.section("Possible duplicates")).to_contain_text("Grouped.")
    assert counts(gateway, session)["duplicates"] == 2
    console.button("Different papers: split them").click()
    expect(console.section("Grouped as duplicates")).to_contain_text("Split.")
    assert counts(gateway, session)["duplicates"] == 1


def test_a_doubtful_pair_can_be_kept_apart(console, gateway, session):
    console.add_file("messy.csv", MESSY)
    console.button("Keep apart").click()
    expect(console.section("Possible duplicates")).to_contain_text("Kept apart.")
    assert call(gateway, "ListDuplicates", session=session, doubtful=True)["pairs"] == []
    assert counts(gateway, session)["duplicates"] == 1


@pytest.mark.parametrize(
    ("keep", "said", "unseen"), [(True, "holds 2 earlier decisions", 1), (False, "decisions were left out", 3)]
)
def test_a_file_with_earlier_decisions_says_so(console, gateway, session, keep, said, unseen):
    console.page.get_by_label("Keep any screening decisions").set_checked(keep)
    console.add_file("decided.csv", DECIDED)
    expect(console.section("Files")).to_contain_text(said)
    assert counts(gateway, session)["unseen"] == unseen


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
    expected = ["huge.risNot imported. It is larger than 63 MiB", "paper.pdfNot imported.", "3 records added"]
    expect(console.section("Files").get_by_role("listitem")).to_contain_text(expected)


def test_the_encoders_progress_is_shown(console, gateway):
    session = create_session(gateway, [])
    progress = call(gateway, "GetProgress", session=session)
    # This gateway has no embedder.
    progress["embedding"] = {"encoder": "minilm", "done": 300, "total": 1200, "inUse": False, "problem": ""}
    console.intercept("GetProgress", lambda route: route.fulfill(json=progress))
    console.visit(session, "records")
    bar = console.page.get_by_role("progressbar", name="minilm has read 300 of 1,200 texts")
    expect(bar).to_have_js_property("position", 0.25)
