import pytest
from playwright.sync_api import expect

from tests.console.review import call, cast, create_session, papers, record_id, vote_log
from tests.support.gateway import RunningGateway


@pytest.fixture
def own_gateway(tmp_path):
    """The first key locks a gateway for good."""
    with RunningGateway(f"sqlite:///{tmp_path}/store.db") as running:
        yield running


def test_another_spelling_of_a_name_is_questioned(new_console, gateway):
    session = create_session(gateway, papers(8), votesPerRecord=2)
    cast(gateway, session, "José Ruiz", {"r0": "include"})
    first, later = new_console(), new_console()
    # She has not voted yet.
    first.start_screening(session, "Ana")
    voted = first.record()

    later.start_screening(session, "jose  RUIZ")
    expect(later.dialog).to_contain_text("Are you José Ruiz?")
    later.button("No, I am someone else").click()
    later.answer("Your name", "ana")
    later.button("Yes, that is me").click()
    assert later.vote("i") == voted
    expect(later.button("Signed in as Ana. Change")).to_be_visible()
    later.wait_until_saved()
    assert call(gateway, "ListReviewers", session=session)["reviewers"] == ["Ana", "José Ruiz"]


def test_a_key_is_asked_for_and_the_waiting_vote_is_then_saved(new_console, own_gateway):
    session, console = create_session(own_gateway, papers(12)), new_console(own_gateway)
    console.start_screening(session)
    console.record()
    held = []
    console.intercept("GetProgress", held.append)
    _, key = own_gateway.keys.create("default")
    console.page.keyboard.press("i")
    console.answer("API key", "mistaken")
    console.let_through()
    expect(console.dialog).to_contain_text("does not accept that key")
    expect(console.page.get_by_role("banner")).not_to_contain_text("All votes saved")
    console.answer("API key", key)
    console.wait_until_saved()
    console.page.reload()
    expect(console.page.get_by_text("1 of 12 screened")).to_be_visible()
    assert key not in console.page.evaluate("JSON.stringify(localStorage)")


def test_each_tenants_tab_keeps_its_own_waiting_votes(new_console, own_gateway):
    keys = [own_gateway.keys.create(tenant)[1] for tenant in ("one", "two")]
    # Both chose one name, so a vote that strayed would be accepted.
    [session] = {create_session(own_gateway, papers(8), key=key, session_id="review") for key in keys}
    console = new_console(own_gateway)
    console.visit(session, "screen")
    console.answer("API key", keys[0])
    console.answer("Your name", "first")
    console.record()
    console.page.route("**/SubmitVotes", lambda route: route.abort())
    waiting, first_tab = record_id(console.vote("i")), console.page

    console.open_tab()
    console.visit(session, "screen")
    console.answer("API key", keys[1])
    own = record_id(console.vote("e"))
    console.wait_until_saved()
    assert vote_log(own_gateway, session, key=keys[1]) == [(own, "exclude")]
    expect(first_tab.get_by_role("banner")).to_contain_text("1 vote not saved yet")

    # Nor does the vote follow its tab to the other tenant.
    console.page.close()
    console.use_tab(first_tab)
    console.button("Sign out").click()
    expect(console.dialog).to_contain_text("1 vote not saved yet will wait in this browser")
    console.dialog.get_by_role("button", name="Sign out").click()
    expect(console.dialog).to_contain_text("This server is locked")
    first_tab.unroute_all()
    console.answer("API key", keys[1])
    console.page.get_by_role("main").get_by_role("link").click()
    console.answer("Your name", "first")
    console.vote("e")
    console.wait_until_saved()
    assert [decision for _, decision in vote_log(own_gateway, session, key=keys[1])] == ["exclude", "exclude"]

    console.button("Sign out").click()
    console.answer("API key", own_gateway.keys.create("one")[1])
    console.wait_until_saved()
    assert vote_log(own_gateway, session, key=keys[0]) == [(waiting, "include")]


def test_signing_out_reaches_every_tab(console, gateway):
    session = create_session(gateway, papers(4))
    console.start_screening(session, "Ana")
    console.record()
    other = console.page
    console.open_tab()
    console.visit(session, "settings")
    expect(console.button("Signed in as Ana. Change")).to_have_text("Ana")
    console.button("Sign out").click()
    for tab in (console.page, other):
        expect(tab.get_by_role("heading", level=1)).to_have_text("Screen a systematic review")
        expect(tab.get_by_role("banner").get_by_role("button")).to_have_text(["Sign in"])
    console.visit(session, "screen")
    expect(console.dialog).to_contain_text("Who is screening?")
    console.page.keyboard.press("Escape")
    expect(console.page.get_by_role("main")).to_contain_text("This page needs your name.")
