from playwright.sync_api import expect

from tests.console.review import READ_ALL, call, cast, create_session, is_relevant, papers, to_read


def test_the_line_counts_down_and_links_to_what_is_in_the_way(console, gateway):
    session = create_session(gateway, papers(4), votesPerRecord=2, **READ_ALL)
    cast(gateway, session, "first", {"r0": "include", "r1": "include", "r2": "exclude"})
    cast(gateway, session, "second", {"r0": "include", "r1": "exclude"})
    console.sign_in(session, "history", "third")
    console.turn_to("Progress")
    stop = console.section("Can we stop?")
    expect(console.verdict).to_have_text("3 records to go before you can stop.")
    in_the_way = ["Screen 1 unread record", "Get another vote on 1 record", "Resolve 1 conflict"]
    expect(stop.get_by_role("link")).to_have_text(in_the_way)
    expect(console.button("Store the stop")).to_be_hidden()

    console.link("Resolve 1 conflict").click()
    expect(console.section("Conflicts").get_by_role("heading", level=2)).to_be_focused()
    console.decide(console.section("Conflicts"), "Exclude", "excluded")
    expect(console.verdict).to_have_text("2 records to go before you can stop.")
    console.link("Get another vote on 1 record").click()
    expect(console.listed).to_have_count(2)
    console.decide(console.open_record("Study 2 "), "Exclude", "excluded")
    console.turn_to("Progress")
    console.link("Screen 1 unread record").click()
    assert console.record().startswith("Study 3 ")
    expect(console.link("1 record to go before you can stop.")).to_be_visible()


def test_every_page_gives_the_same_counts(console, gateway):
    session = create_session(gateway, papers(10), votesPerRecord=2)
    cast(gateway, session, "first", {"r0": "include", "r1": "include", "r2": "exclude", "r3": "exclude", "r4": "skip"})
    cast(gateway, session, "second", {"r0": "include", "r1": "exclude", "r2": "exclude"})
    console.start_screening(session)
    expect(console.page.get_by_text("2 of 10 screened, 3 awaiting a decision")).to_be_visible()
    for page in ("Searches", "Progress"):
        console.turn_to(page)
        expect(console.page.locator(".tally")).to_contain_text("Screened2Awaiting a decision3Not read5")
    expect(console.section("PRISMA flow")).to_contain_text(
        "Not read (n = 5) Awaiting a decision (n = 3). Records screened (n = 2)"
    )


def test_each_rule_has_its_own_verdict_and_a_stop_is_checked_on_a_random_sample(new_console, gateway):
    records = papers(200)
    session = create_session(gateway, records, recallTarget=0.9)
    labels = {each["recordId"]: "include" if is_relevant(each["title"]) else "exclude" for each in records}
    cast(gateway, session, "first", {key: label for key, label in labels.items() if label == "include"})
    while gaps := to_read(gateway, session):
        cast(gateway, session, "first", {key: labels[key] for key in gaps})
    console = new_console(permissions=["clipboard-read"])
    console.start_screening(session)
    console.link("You can stop now.").click()
    stop = console.section("Can we stop?")
    stop.get_by_text("Calibrated rule: change").click()
    console.page.get_by_label("Strict rule").check()
    left = len(to_read(gateway, session, "strict"))
    expect(console.verdict).to_have_text(f"{left} records to go before you can stop.")
    console.page.get_by_label("Calibrated rule").check()
    expect(console.verdict).to_have_text("You can stop now.")

    console.button("Store the stop").click()
    expect(stop).to_contain_text("Calibrated rule · stored on")
    expect(console.button("Store the stop")).to_be_hidden()
    [stored] = call(gateway, "ListStops", session=session)["stops"]
    # A colleague stores it too. It is listed once, so there is one button to copy it.
    call(gateway, "CreateStop", session=session, rule="calibrated")
    console.page.reload()
    expect(stop.get_by_text("Calibrated rule · stored on")).to_have_count(1)
    # As on plain HTTP.
    console.page.evaluate("navigator.clipboard.writeText = undefined")
    console.tab_to(console.button("Copy"), "Enter")
    expect(stop).to_contain_text("Copied.")
    assert console.page.evaluate("navigator.clipboard.readText()") == stored["statement"]
    unread = stored["counts"]["unseen"]
    expect(console.section("PRISMA flow")).to_contain_text(
        f"Not read (n = {unread}) of which marked ineligible by automation tools (n = {unread})"
    )

    check = console.section("Random check")
    check.get_by_label("Records to draw").fill("3")
    assert console.barriers() == []
    console.tab_to(console.button("Draw a sample"), "Enter")
    expect(check).to_contain_text("The sample has 3 records, and 3 still need a decision.")
    console.link("Screen the sample").click()
    # Up to three were leased before it was drawn.
    for _ in range(6):
        console.vote("e")
    console.turn_to("Progress")
    expect(check).to_contain_text(
        f"A random sample of 3 was drawn from the {unread} unread and screened, with 0 included."
    )


def test_a_stop_that_is_no_longer_safe_is_not_stored(console, gateway):
    session = create_session(gateway, papers(2), **READ_ALL)
    cast(gateway, session, "first", {"r0": "include", "r1": "exclude"})
    console.visit(session, "progress")

    def after_a_retraction(route):
        cast(gateway, session, "first", {"r1": "retract"})
        route.continue_()

    console.intercept("CreateStop", after_a_retraction)
    console.button("Store the stop").click()
    expect(console.section("Notices")).to_contain_text("It is no longer safe to stop")
    expect(console.verdict).to_have_text("1 record to go before you can stop.")
    assert call(gateway, "ListStops", session=session)["stops"] == []


def test_the_diagrams_reasons_add_up_to_its_exclusions(new_console, gateway):
    records = papers(5)
    session = create_session(gateway, records)
    votes = [
        {"recordId": record["recordId"], "decision": "DECISION_EXCLUDE", "reasons": reasons}
        for record, reasons in zip(records, (["mice", "design"], ["mice"], []), strict=False)
    ]
    call(gateway, "SubmitVotes", session=session, reviewer="ana", votes=votes)
    console = new_console()
    console.visit(session, "progress")
    expect(console.section("PRISMA flow")).to_contain_text(
        "Records excluded (n = 3) mice (n = 2) No reason given (n = 1). Reports sought"
    )
