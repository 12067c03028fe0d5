from playwright.sync_api import expect

from tests.console.review import call, cast, create_session, is_relevant, papers, record_id, states, vote_log


def test_any_past_vote_can_be_found_and_changed(console, gateway):
    session = create_session(gateway, papers(24), exclusionReasons=["Wrong setting"])
    cast(gateway, session, "first", {f"r{n}": "exclude" for n in range(21)})
    # So many versions that the list has to step back more than once.
    for _ in range(60):
        cast(gateway, session, "second", {"r23": "include"})
    cast(gateway, session, "first", {"r2": "include"})
    console.sign_in(session, "history")
    newest_first = [2, *range(20, 2, -1), 1, 0]
    expect(console.listed).to_contain_text([f"Study {n} of" for n in newest_first[:20]])
    console.button("Show more").click()
    expect(console.listed).to_have_count(21)
    expect(console.button("Show more")).to_be_hidden()

    console.search("ZEBRAFISH site4")
    expect(console.listed).to_have_text(["Study 4 of zebrafish fin regrowth"])
    row = console.open_record("Study 4 ")
    expect(row).to_contain_text("Your vote: Exclude")
    row.get_by_label("Note").fill("Misread it")
    console.decide(row, "Include", "included")
    console.page.reload()
    row = console.open_record("Study 4 ")
    expect(row).to_contain_text("first: Include “Misread it”")
    row.get_by_label("Wrong setting").check()
    console.decide(row, "Exclude", "excluded")
    expect(row).to_contain_text("first: Exclude “Wrong setting; Misread it”")
    console.decide(row, "Take back", "not read")
    assert vote_log(gateway, session, "r4") == [("r4", each) for each in ("exclude", "include", "exclude", "retract")]

    console.search("")
    console.page.get_by_label("Show").select_option("Your includes")
    expect(console.listed).to_contain_text(["Study 2 of"])
    console.page.get_by_label("Show").select_option("Not read")
    expect(console.listed).to_contain_text(["Study 4 of", "Study 21 of", "Study 22 of"])
    console.search("nowhere")
    expect(console.section("Records")).to_contain_text("None of these has all those words")


def test_a_resolution_can_be_changed_apart_from_its_authors_vote(console, gateway):
    session = create_session(gateway, papers(2), votesPerRecord=2)
    cast(gateway, session, "first", {"r0": "include"})
    cast(gateway, session, "second", {"r0": "exclude"})
    cast(gateway, session, "first", {"r0": "exclude"}, adjudicating=True)
    cast(gateway, session, "import", {"r1": "exclude"}, adjudicating=True)
    console.sign_in(session, "history")
    row = console.open_record("Study 0 ")
    expect(row).to_contain_text("Your vote: Include Your resolution: Exclude")
    console.decide(row, "Maybe", "excluded")
    console.decide(row.get_by_role("group", name="Resolve for the team"), "Include", "included")
    console.decide(row, "Undo", "in conflict")
    expect(row.locator("summary")).to_have_text("Study 0 of zebrafish fin regrowthIn conflict Your vote: Maybe")

    console.page.get_by_label("Show").select_option("Excluded")
    console.decide(console.open_record("Study 1 "), "Include", "included")
    assert states(gateway, session) == ["conflict", "included"]


def test_no_list_shows_or_fetches_a_colleagues_unsettled_vote(console, gateway, request):
    session = create_session(gateway, papers(2), votesPerRecord=2)
    cast(gateway, session, "colleague", {"r0": "include", "r1": "exclude"}, note="Surely so")
    answers = []
    console.page.on("requestfinished", note_answer := lambda sent: answers.append(sent.response()))
    request.addfinalizer(lambda: console.page.remove_listener("requestfinished", note_answer))
    console.sign_in(session, "history")
    show, lists = console.page.get_by_label("Show"), {}
    show.wait_for()
    for view in show.locator("option").all_text_contents():
        show.select_option(view)
        expect(console.section("Records")).not_to_contain_text("Looking…")
        lists[view] = console.section("Records").locator("summary").all_text_contents()
    both = [f"{paper['title']}Needs another vote" for paper in papers(2)]
    assert {view: sorted(rows) for view, rows in lists.items() if rows} == dict.fromkeys(
        ["All records", "Awaiting a decision", "In the way of the stop"], both
    )
    row = console.open_record("Study 0 ")
    expect(row.get_by_role("button")).to_have_text(["Include", "Maybe", "Exclude"])
    assert not [answer.url for answer in answers if "Surely so" in answer.text()]
    console.decide(row, "Exclude", "in conflict")
    expect(row).to_contain_text("colleague: Include “Surely so”")


def test_a_vote_changed_in_the_history_is_not_taken_back_by_undo(console, gateway):
    session = create_session(gateway, papers(8))
    console.start_screening(session)
    first, second = console.vote("e"), console.vote("e")
    console.turn_to("History")
    console.decide(console.open_record(second), "Include", "included")
    console.turn_to("Screen")
    console.record()
    console.page.keyboard.press("u")
    assert console.record() == first
    console.wait_until_saved()
    assert vote_log(gateway, session)[-1] == (record_id(first), "retract")


def test_a_slip_leads_the_second_look_with_the_judges_reasons_beside_it(console, gateway):
    records = papers(41)
    session = create_session(gateway, records)
    labels = {each["recordId"]: "include" if is_relevant(each["title"]) else "exclude" for each in records[:40]}
    cast(gateway, session, "first", {**labels, "r12": "exclude"})
    scores = [{"recordId": f"r{n}", "score": 1, "reasons": [f"Passes at site{n}"]} for n in (12, 40)]
    call(gateway, "SubmitScores", session=session, source="judge/small", labelFree=True, scores=scores)
    console.start_screening(session)
    expect(console.page.get_by_role("main")).to_contain_text("judge/small says:Passes at site40")

    console.turn_to("Progress")
    console.link("Give the exclusions a second look").click()
    expect(console.listed.first).to_contain_text("Study 12 of")
    row = console.open_record("Study 12 ")
    expect(row).to_contain_text("judge/small says:Passes at site12")
    console.decide(row, "Include", "included")


def test_the_second_of_two_leads_is_told_that_the_record_was_resolved(new_console, gateway):
    session = create_session(gateway, papers(2))
    cast(gateway, session, "first", {"r0": "maybe", "r1": "maybe"})
    leads, rows = [new_console(), new_console()], []
    for lead, name in zip(leads, ("Ana", "Ben"), strict=True):
        lead.sign_in(session, "history", name)
        lead.turn_to("Progress")
        rows.append(lead.section("Conflicts").get_by_role("listitem"))
        expect(rows[-1]).to_have_count(2)
    leads[0].decide(rows[0].first, "Include", "included")

    late = rows[1].first
    late.get_by_label("Note").fill("Wrong species")
    late.get_by_role("button", name="Exclude").click()
    expect(late).to_contain_text("Not saved: someone else changed this record")
    expect(late).to_contain_text("Resolved by Ana: Include")
    leads[1].second_click(late.get_by_role("button", name="Exclude"))
    assert "Not saved" in late.inner_text()
    expect(late.get_by_label("Note")).to_have_value("Wrong species")
    expect(leads[1].section("Notices")).to_have_text("")
    assert states(gateway, session) == ["included", "conflict"]
    # Another record is not held up, and having seen Ana's resolution, Ben may overrule it.
    leads[1].decide(rows[1].last, "Exclude", "excluded")
    leads[1].decide(late, "Exclude", "excluded")


def test_a_resolution_that_was_overtaken_while_offline_is_not_applied(console, gateway):
    session = create_session(gateway, papers(1))
    cast(gateway, session, "first", {"r0": "maybe"})
    console.sign_in(session, "history")
    row = console.open_record("Study 0 ").get_by_role("group", name="Resolve for the team")
    console.intercept("SubmitVotes", lambda route: route.abort())
    row.get_by_role("button", name="Exclude").click()
    expect(console.section("Notices")).to_contain_text("1 vote not saved yet")
    console.turn_to("Settings")
    cast(gateway, session, "lead", {"r0": "include"}, adjudicating=True)
    console.let_through()
    expect(console.section("Notices")).to_contain_text("Someone else changed this after you opened it")
    expect(console.section("Notices").get_by_role("button")).to_have_text(["Discard"])
    assert states(gateway, session) == ["included"]
