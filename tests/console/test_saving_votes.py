import pytest
from playwright.sync_api import expect

from tests.console.review import call, create_session, papers, record_id, stopped, vote_log


@pytest.fixture
def session(console, gateway):
    name = create_session(gateway, papers(12))
    console.start_screening(name)
    console.record()
    return name


def refuse_next_vote(console):
    error = {"code": "failed_precondition", "message": "Not today."}
    console.context.route("**/SubmitVotes", lambda route: route.fulfill(status=400, json=error), times=1)


def test_unsaved_votes_outlive_the_tab_and_the_server(console, gateway, session):
    with stopped(gateway):
        first = record_id(console.vote("i"))
        console.page.keyboard.press("u")
        console.vote("e")
        second = record_id(console.vote("i"))
        expect(console.section("Notices")).to_contain_text("4 votes not saved yet")
        console.page.close()
    assert vote_log(gateway, session) == []

    console.open_tab()
    console.visit(session, "screen")
    assert record_id(console.record()) not in (first, second)
    assert vote_log(gateway, session) == [
        (first, "include"),
        (first, "retract"),
        (first, "exclude"),
        (second, "include"),
    ]


def test_a_vote_whose_answer_is_lost_counts_once_across_a_reload(console, gateway, session):
    def lose_answer(route):
        call(gateway, "SubmitVotes", **route.request.post_data_json)
        route.abort()

    console.intercept("SubmitVotes", lose_answer)
    voted = record_id(console.vote("i"))
    expect(console.section("Notices")).to_contain_text("1 vote not saved yet")
    console.page.reload()
    expect(console.section("Notices")).to_contain_text("1 vote not saved yet")
    console.let_through()
    console.wait_until_saved()
    assert vote_log(gateway, session) == [(voted, "include")]


def test_two_tabs_send_each_vote_once_and_in_order(console, gateway, session):
    console.intercept("SubmitVotes", lambda route: route.fulfill(status=503, body="A proxy's page"))
    voted = [record_id(console.vote("e")) for _ in range(3)]
    console.open_tab()
    console.visit()
    expect(console.section("Notices")).to_contain_text("3 votes not saved yet")
    console.let_through()
    console.wait_until_saved()
    assert vote_log(gateway, session) == [(each, "exclude") for each in voted]


def test_a_refused_vote_holds_back_only_its_own_record(console, gateway, session):
    refuse_next_vote(console)
    first = record_id(console.vote("i"))
    expect(console.section("Notices")).to_contain_text("That cannot be done as the session now stands.")
    console.page.keyboard.press("u")
    console.vote("e")
    others = [record_id(console.vote("e")) for _ in range(4)]
    assert first not in others
    expect(console.page.get_by_role("banner")).to_contain_text("3 votes not saved yet")

    console.button("Try again").click()
    console.wait_until_saved()
    expected = [*((each, "exclude") for each in others), (first, "include"), (first, "retract"), (first, "exclude")]
    assert vote_log(gateway, session) == expected


def test_a_vote_on_a_deleted_session_is_shown_until_it_is_discarded(console, gateway, session):
    console.intercept("SubmitVotes", lambda route: route.abort())
    console.note.fill("Check the dose")
    title = console.record()
    console.button("Include").click()
    console.visit()
    call(gateway, "DeleteSession", name=session)
    console.let_through()
    shown = f"Not saved: Include on “{title}”. Note: “Check the dose”."
    expect(console.section("Notices")).to_contain_text(shown)
    console.page.reload()
    expect(console.section("Notices")).to_contain_text(shown)

    console.button("Discard").click()
    console.button("Discard the vote").click()
    expect(console.section("Notices")).to_have_text("")


def test_a_vote_that_the_browser_cannot_keep_leaves_its_record_on_screen(console, gateway, session):
    console.page.evaluate(
        """() => {
          for (let size = 2 ** 22, key = 0; size >= 1; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
          }
        }"""
    )
    title = console.vote("i")
    expect(console.section("Notices")).to_contain_text("The vote was not taken")
    assert console.record() == title
    assert "storage for the site is full" in console.faults.pop()


def test_a_vote_that_the_first_release_left_waiting_is_saved(console, gateway, session):
    votes = [{"recordId": "r9", "decision": "DECISION_INCLUDE", "note": ""}]
    request = {"session": session, "reviewer": "first", "votes": votes, "requestId": "1"}
    entry = {"formatVersion": 1, "order": 1, "title": "Study 9", "request": request}
    console.page.evaluate("(entry) => localStorage.setItem('evisift.vote.1', JSON.stringify(entry))", entry)
    console.page.reload()
    console.wait_until_saved()
    assert vote_log(gateway, session) == [("r9", "include")]
