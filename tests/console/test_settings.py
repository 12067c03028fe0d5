import re

from playwright.sync_api import expect

from tests.console.review import QUESTION, call, cast, create_session, papers, record_id


def test_the_settings_are_edited_and_the_reasons_go_with_a_vote(console, gateway):
    session = create_session(gateway, papers(8), criteria="Old criteria", seed=7)
    console.visit(session, "settings")
    page = console.page
    page.get_by_label("Question").fill("Do fins regrow?")
    page.get_by_label("Criteria").fill("")
    page.get_by_label("Reasons for exclusion").fill("Wrong species\n\n Wrong outcome ")
    page.get_by_label("Share of the relevant").fill("90")
    page.get_by_role("combobox").select_option("words")
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("changes of yours that are not saved yet")
    expect(page.get_by_role("main")).to_contain_text("The default without an encoder")
    console.button("Save").click()
    expect(console.section("Settings")).to_contain_text("Saved.")
    wanted = {"question": "Do fins regrow?", "criteria": "", "preset": "words", "recallTarget": 0.9, "seed": 7}
    assert call(gateway, "GetSession", name=session).items() >= wanted.items()

    console.start_screening(session)
    console.record()
    page.keyboard.press("2")
    excluded = record_id(console.vote("e"))
    page.get_by_label("Wrong species").check()
    included = record_id(console.vote("i"))
    console.wait_until_saved()
    votes = call(gateway, "ListVotes", session=session)["votes"]
    assert {each["recordId"]: each["reasons"] for each in votes} == {excluded: ["Wrong outcome"], included: []}
    console.turn_to("Settings")
    expect(page.get_by_label("Two reviewers")).to_be_disabled()


def test_a_colleagues_edit_is_not_overwritten_unseen(console, gateway):
    session = create_session(gateway, [])
    console.visit(session, "settings")
    console.page.get_by_label("Criteria").fill("Mine")
    call(gateway, "UpdateSession", session={"name": session, "criteria": "Theirs", "displayName": "Fins"})
    console.button("Save").click()
    expect(console.section("Settings")).to_contain_text("someone else changed the settings")
    expect(console.section("Settings").get_by_role("listitem")).to_have_text(["Criteria: Theirs", "Short name: Fins"])
    assert call(gateway, "GetSession", name=session)["criteria"] == "Theirs"
    console.button("Save").click()
    expect(console.section("Settings")).to_contain_text("Saved.")
    saved = call(gateway, "GetSession", name=session)
    assert (saved["criteria"], saved["displayName"]) == ("Mine", "Fins")


def test_a_session_is_deleted_only_once_that_is_confirmed(console, gateway):
    session = create_session(gateway, papers(4))
    console.start_screening(session)
    console.note.fill("A private thought")
    console.turn_to("Settings")
    console.button("Delete this session").click()
    expect(console.dialog).to_contain_text(f"Delete “{QUESTION}”?Its 4 records")
    console.page.keyboard.press("Enter")
    expect(console.dialog).to_be_hidden()
    assert call(gateway, "GetSession", name=session)["recordCount"] == 4
    console.button("Delete this session").click()
    console.button("Delete for good").click()
    expect(console.section("Sessions")).to_contain_text("None yet.")
    assert "private" not in console.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    console.page.go_back()
    expect(console.page.get_by_role("heading", level=1)).to_contain_text("This session was deleted")


def test_the_servers_advice_leads_to_the_settings(console, gateway):
    title = "Заживление ран у рыб после операции: выдуманное исследование номер"
    session = create_session(gateway, [{"recordId": str(n), "title": f"{title} {n}"} for n in range(4)])
    console.visit(session, "progress")
    expect(console.page.get_by_role("main")).to_contain_text("The preset 'multilingual' reads")
    console.link("Change the settings").click()
    expect(console.section("Settings")).to_be_visible()


def test_a_colleagues_edit_reaches_an_open_page(console, gateway):
    session = create_session(gateway, papers(8), criteria="Any animal", exclusionReasons=["Too old"])
    console.start_screening(session)
    console.record()
    edit = {"name": session, "criteria": "Fish only", "exclusionReasons": ["Not a fish"]}
    call(gateway, "UpdateSession", session=edit)
    expect(console.section("Question and criteria")).to_contain_text("Fish only")
    expect(console.page.get_by_text("The criteria were changed")).to_be_visible()
    # A key means what the record on screen shows.
    for reason in ("Too old", "Not a fish"):
        console.record()
        console.page.keyboard.press("1")
        expect(console.page.get_by_text(f"Reasons ticked: {reason}")).to_be_in_viewport()
        console.vote("e")

    console.turn_to("Progress")
    expect(console.section("Can we stop?")).to_contain_text("to have found 95%")
    call(gateway, "UpdateSession", session={"name": session, "recallTarget": 0.8})
    expect(console.section("Can we stop?")).to_contain_text("to have found 80%")


def test_an_edit_of_the_criteria_says_whether_exclusions_are_read_again(console, gateway):
    session = create_session(gateway, papers(4))
    cast(gateway, session, "first", {"r0": "include", "r1": "exclude", "r2": "exclude", "r3": "exclude"})

    def save_and_expect(verdict):
        console.button("Save").click()
        expect(console.section("Settings")).to_contain_text("Saved.")
        console.turn_to("Progress")
        expect(console.verdict).to_have_text(verdict)
        console.turn_to("Settings")

    console.visit(session, "settings")
    console.page.get_by_label("Criteria").fill("Fish")
    console.page.get_by_label("no other study eligible").check()
    save_and_expect("You can stop now.")
    console.page.get_by_label("Criteria").fill("Fish and nurses")
    save_and_expect("3 records to go before you can stop.")
    console.page.get_by_label("Criteria").fill("Fish")
    save_and_expect("You can stop now.")
    console.page.get_by_label("read a second time").check()
    save_and_expect(re.compile(r"[1-3] records? to go"))
