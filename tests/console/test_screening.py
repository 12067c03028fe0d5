from playwright.sync_api import expect

from tests.console.review import call, create_session, papers, record_id, states, vote_log


def test_the_next_record_needs_no_server_yet_few_are_leased(console, gateway):
    session = create_session(gateway, papers(12))
    console.start_screening(session)
    console.record()
    assert call(gateway, "NextRecords", session=session, reviewer="second", count=12)["heldByOthersCount"] == 3

    console.intercept("evisift.v1.ScreeningService/*", lambda route: route.abort())
    assert len({console.vote("e") for _ in range(3)}) == 3
    expect(console.title).to_have_text("Waiting for the next record…")
    console.page.keyboard.press("e")
    console.let_through()
    expect(console.page.get_by_role("article")).to_contain_text("Colleagues hold 9 records")
    assert len(vote_log(gateway, session)) == 3


def test_a_late_answer_does_not_bring_back_a_record_that_was_voted_on(console, gateway):
    session = create_session(gateway, papers(12))
    console.start_screening(session)
    console.record()
    late = []
    console.context.route("**/NextRecords", lambda route: late.append((route, route.fetch())), times=1)
    voted = [console.vote("e")]
    while not late:
        console.page.wait_for_timeout(20)
    voted.append(console.vote("e"))
    console.wait_until_saved()
    console.intercept("NextRecords", lambda route: route.abort())
    late[0][0].fulfill(response=late[0][1])
    voted += [console.vote("e"), console.vote("e")]
    assert len(set(voted)) == 4


def test_only_a_deliberate_press_votes(console, gateway):
    session = create_session(gateway, papers(12))
    console.start_screening(session)
    keyboard, first = console.page.keyboard, console.record()

    keyboard.press("n")
    keyboard.type("i mean u")
    keyboard.press("Escape")
    keyboard.press("Control+i")
    for _ in range(3):
        keyboard.down("e")
    keyboard.up("e")
    second = console.record()
    console.button("Include").dblclick()
    console.record()
    keyboard.press("Space")
    console.page.get_by_label("Keyboard shortcuts").uncheck()
    keyboard.press("e")

    console.wait_until_saved()
    assert vote_log(gateway, session) == [(record_id(first), "exclude"), (record_id(second), "include")]
    assert [vote["note"] for vote in call(gateway, "ListVotes", session=session)["votes"]] == ["i mean u", ""]


def test_the_shortcuts_work_on_any_layout(console, gateway):
    session = create_session(gateway, papers(12))
    console.start_screening(session)
    keyboard = console.context.new_cdp_session(console.page)
    # Russian, Greek and Hebrew go by the key's place. Dvorak and Turkish have the Latin letters elsewhere.
    for key, place in zip("шГуьιק.ği", "IUEMIEEEG", strict=True):
        console.record()
        keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": f"Key{place}"})
    console.wait_until_saved()
    decisions = [decision for _, decision in vote_log(gateway, session)]
    assert decisions == ["include", "retract", "exclude", "maybe", "include", "exclude", "include"]


def test_a_draft_outlives_the_page_and_the_tab_and_is_its_authors_alone(console, gateway):
    session = create_session(gateway, papers(1), votesPerRecord=2, exclusionReasons=["Wrong species"])
    console.start_screening(session)
    console.note.fill("Half a thought")
    console.page.get_by_label("Wrong species").check()
    console.turn_to("Progress")
    console.turn_to("Screen")
    expect(console.note).to_have_value("Half a thought")
    console.page.close()
    console.open_tab()
    console.visit(session, "screen")
    expect(console.page.get_by_label("Wrong species")).to_be_checked()
    for name, next_name, draft in (("first", "second", ""), ("second", "first", "Half a thought")):
        console.button(f"Signed in as {name}. Change").click()
        console.answer("Your name", next_name)
        expect(console.note).to_have_value(draft)
    console.vote("e")
    console.wait_until_saved()
    assert "Half" not in console.page.evaluate("JSON.stringify(localStorage)")
    [vote] = call(gateway, "ListVotes", session=session)["votes"]
    assert (vote["note"], vote["reasons"]) == ("Half a thought", ["Wrong species"])


def test_undo_walks_back_and_restores_the_notes(console, gateway):
    session = create_session(gateway, papers(12))
    console.start_screening(session)
    console.note.fill("Wrong species")
    console.page.keyboard.press("Escape")
    first, second = console.vote("e"), console.vote("i")
    third = console.record()
    console.note.fill("Half a thought")
    console.button("Undo").click()
    assert console.record() == second
    console.page.keyboard.press("u")
    assert console.record() == first
    expect(console.title).to_be_focused()
    expect(console.note).to_have_value("Wrong species")
    expect(console.button("Undo")).to_be_disabled()
    assert [console.vote("e"), console.vote("e"), console.record()] == [first, second, third]
    expect(console.note).to_have_value("Half a thought")


def test_the_words_behind_a_rank_are_marked_whatever_their_case_and_accents(console, gateway):
    titles = ["Meniere vertigo", "Parking fees", "MÉNIÈRE at sea, and parking"]
    session = create_session(gateway, [{"recordId": str(at), "title": title} for at, title in enumerate(titles)])
    votes = [{"recordId": "0", "decision": "DECISION_INCLUDE"}, {"recordId": "1", "decision": "DECISION_EXCLUDE"}]
    call(gateway, "SubmitVotes", session=session, reviewer="first", votes=votes)
    console.start_screening(session)
    assert console.record() == titles[2]
    expect(console.title.locator("mark.for")).to_have_text(["MÉNIÈRE"])
    expect(console.title.locator("mark.against")).to_have_text(["parking"])


def test_dual_screening_is_blind_and_a_disagreement_is_adjudicated(console, gateway):
    session = create_session(gateway, papers(1), votesPerRecord=2)
    vote = {"recordId": "r0", "decision": "DECISION_INCLUDE", "note": "Surely ours"}
    call(gateway, "SubmitVotes", session=session, reviewer="first", votes=[vote])
    console.start_screening(session, "second")
    console.record()
    expect(console.page.get_by_text("0 of 1 screened, 1 awaiting a decision")).to_be_visible()
    assert "Surely ours" not in console.page.content()
    console.turn_to("Progress")
    conflicts = console.section("Conflicts")
    expect(conflicts).to_contain_text("None.")
    assert "Surely ours" not in console.page.content()

    console.turn_to("Screen")
    console.vote("e")
    console.turn_to("Progress")
    expect(conflicts).to_contain_text("first: Include “Surely ours”")
    expect(conflicts).to_contain_text("second: Exclude")
    for label, said, state in [
        ("Exclude", "excluded", "excluded"),
        ("Undo", "in conflict", "conflict"),
        ("Include", "included", "included"),
    ]:
        console.decide(conflicts, label, said)
        assert states(gateway, session) == [state]


def test_a_narrow_phone_can_vote_by_touch_and_never_scrolls_sideways(new_console, gateway):
    long = {"recordId": "r0", "title": "Study 0 " + "x" * 200, "abstract": "A long abstract. " * 300}
    session = create_session(gateway, [long], displayName="y" * 200)
    console = new_console(viewport={"width": 320, "height": 640}, has_touch=True, is_mobile=True)

    def expect_to_fit(text):
        expect(console.page.get_by_role("main")).to_contain_text(text)
        assert console.page.evaluate("document.documentElement.scrollWidth") == 320

    console.start_screening(session, "z" * 100)
    expect_to_fit("A long abstract.")
    expect(console.button("Include")).to_be_in_viewport(ratio=1)
    console.button("Include").tap()
    console.turn_to("Progress")
    expect_to_fit("1 included among 1 record screened")
    console.turn_to("History")
    expect_to_fit("Your vote: Include")
    console.turn_to("Settings")
    expect_to_fit("Delete this session")
    console.turn_to("Searches")
    expect_to_fit("Grouped as duplicates")
    console.visit()
    expect_to_fit("New session")
