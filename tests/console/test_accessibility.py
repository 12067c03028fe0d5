import pytest
from playwright.sync_api import expect

from tests.console.review import READ_ALL, call, cast, create_session, papers, ris, socks, states


def tour(console, gateway):
    """Goes through every page with all that it can show, and pauses at each."""
    settings = {"deduplicate": True, "criteria": "Any", "exclusionReasons": ["Wrong species"], **READ_ALL}
    session = create_session(gateway, papers(4), **settings)
    for source, records in socks().items():
        call(gateway, "AddRecords", session=session, source=source, records=records)
    cast(gateway, session, "Alexandrina", {"r0": "include", "r1": "maybe", "r2": "exclude"}, note="A note")
    scores = [{"recordId": each, "score": 1, "reasons": ["A reason"]} for each in ("r1", "r3", "a", "c")]
    call(gateway, "SubmitScores", session=session, source="judge", scores=scores)
    main = console.page.get_by_role("main")

    console.visit()
    console.choose_file("search.ris", "")
    yield "start"
    console.visit(session, "screen")
    expect(console.dialog).to_be_visible()
    yield "name"
    console.answer("Your name", "Alexandrina")
    expect(main).to_contain_text("to go before")
    console.vote("e")
    console.wait_until_saved()
    expect(main).to_contain_text("A reason")
    yield "screen"
    console.turn_to("Searches")
    console.add_file("paper.pdf", "%PDF-1.7")
    expect(main).to_contain_text("Nothing was added.")
    console.choose_file("search.ris", "")
    expect(console.button("Keep apart")).to_be_visible()
    yield "searches"
    console.turn_to("History")
    expect(console.open_record("Study 1 ")).to_contain_text("A reason")
    yield "history"
    console.turn_to("Progress")
    console.page.get_by_text("Calibrated rule: change").click()
    expect(console.link("Resolve 1 conflict")).to_be_visible()
    expect(console.section("Conflicts")).to_contain_text("A reason")
    yield "progress"
    cast(gateway, session, "Alexandrina", dict.fromkeys(["r1", "r3", "a", "c"], "exclude"))
    console.page.reload()
    console.button("Store the stop").click()
    expect(main).to_contain_text("Stored stops")
    yield "stop"
    console.turn_to("Settings")
    console.page.get_by_label("Eligible languages").fill("Klingon")
    console.button("Save").click()
    expect(console.button("Dismiss")).to_be_visible()
    yield "settings"
    console.button("Delete this session").click()
    yield "confirmation"


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
def test_axe_finds_nothing_and_labels_stay_whole_on_any_page(new_console, gateway, width, scheme):
    console, found = new_console(viewport={"width": width, "height": 720}, color_scheme=scheme), {}
    for place in tour(console, gateway):
        found[place] = console.barriers()
        assert console.page.evaluate("document.documentElement.scrollWidth") == width, place
    assert {place: faults for place, faults in found.items() if faults} == {}


def test_a_review_needs_no_mouse(console, gateway):
    page, keyboard, reach = console.page, console.page.keyboard, console.tab_to
    console.visit()
    reach(page.get_by_label("Question"))
    keyboard.type("What helps wounds heal?")
    reach(page.get_by_label("Drop files here"))
    with page.expect_file_chooser() as chooser:
        keyboard.press("Space")
    chooser.value.set_files({"name": "a.ris", "mimeType": "text/plain", "buffer": ris(papers(2)).encode()})
    reach(console.button("Create session"), "Enter")
    reach(console.link("Start screening"), "Enter")
    expect(page.get_by_label("Your name")).to_be_focused()
    keyboard.type("Ana\n")
    maybe, excluded = console.vote("m"), console.vote("e")

    reach(console.link("History"), "Enter")
    reach(console.section("Records").locator("summary", has_text=excluded), "Enter")
    reach(console.button("Include"), "Space")
    expect(page.get_by_text("Saved. Now: included.")).to_be_focused()
    reach(console.link("Progress"), "Enter")
    reach(console.link("Resolve 1 conflict"), "Enter")
    expect(console.section("Conflicts").get_by_role("heading", level=2)).to_be_focused()
    expect(console.section("Conflicts")).to_contain_text(maybe)
    reach(console.button("Exclude"), "Enter")
    reach(console.link("Read 1 exclusion again"), "Enter")
    expect(console.title).to_have_text(maybe)
    console.vote("e")
    reach(console.link("Progress"), "Enter")
    reach(console.button("Store the stop"), "Enter")
    expect(page.get_by_text("Stored stops")).to_be_focused()
    with page.expect_download():
        reach(console.button("Records as CSV"), "Enter")
    [session] = call(gateway, "ListSessions")["sessions"]
    assert sorted(states(gateway, session["name"])) == ["excluded", "included"]

    reach(console.link("Searches"), "Enter")
    reach(console.button("Undo a.ris"), "Enter")
    reach(console.button("Undo the search"), "Enter")
    reach(console.button("Remove records and votes"), "Enter")
    expect(page.get_by_text("Undone: 2 records removed.")).to_be_focused()
    reach(console.link("Settings"), "Enter")
    reach(page.get_by_label("Short name"))
    keyboard.type("Wounds\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Wounds")
    reach(console.button("Delete this session"), "Enter")
    reach(console.button("Delete for good"), "Enter")
    expect(console.section("Sessions")).to_contain_text("None yet.")
    reach(console.button("Sign out"), "Enter")
    expect(console.button("Sign in")).to_be_visible()
