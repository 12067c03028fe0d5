import pytest
from playwright.sync_api import expect

from tests.console.review import QUESTION, call, cast, create_session, papers


def test_a_refused_session_keeps_its_form(console):
    console.visit()
    question, criteria = console.page.get_by_label("Question"), console.page.get_by_label("Criteria")
    criteria.fill("Include animal studies.")
    console.choose_file("search.ris", "")
    for text, words in (("  ", "The question is empty. Fill it in."), ("Why? " * 2001, "The question is too long.")):
        question.fill(text)
        console.button("Create session").click()
        expect(console.section("Notices")).to_contain_text(words)
        expect(question).to_have_value(text)
        expect(console.button("Remove search.ris")).to_be_visible()
    question.fill(QUESTION)
    console.page.reload()
    expect(criteria).to_have_value("Include animal studies.")
    console.button("Create session").click()
    expect(console.section("Searches")).to_be_visible()
    console.visit()
    expect(question).to_have_value("")


def test_refusals_are_in_words_for_a_reviewer(console, gateway):
    session = create_session(gateway, papers(4))
    console.visit(session, "settings")
    page, notices = console.page, console.section("Notices")

    def expect_refusal(words):
        console.button("Save").click()
        expect(notices).to_have_text(f"{words}Dismiss")
        console.button("Discard changes").click()

    page.get_by_label("Eligible languages").fill("en, Klingon")
    expect_refusal("One of the languages is not known. Give two-letter codes, such as en, de.")
    page.get_by_label("Reasons for exclusion").fill("x" * 300)
    expect_refusal("The list of reasons, or one of them, is too long. Shorten it.")
    page.get_by_label("Two reviewers").check()
    cast(gateway, session, "first", {"r0": "include"})
    expect_refusal("The number of reviewers cannot change once someone has voted.")
    page.get_by_label("Criteria").fill("Any")
    error = {"code": "a_later_code", "message": "session.criteria: set update_mask"}
    console.context.route("**/UpdateSession", lambda route: route.fulfill(status=400, json=error), times=1)
    expect_refusal("Something went wrong on the server.")
    call(gateway, "DeleteSession", name=session)
    page.get_by_label("Criteria").fill("Any")
    expect_refusal("This session was deleted, or your key does not open it.")


@pytest.mark.parametrize(
    "answer", [{"status": 500, "body": "Oops"}, {"status": 403, "json": {"code": "permission_denied"}}]
)
def test_polling_goes_on_after_a_failed_call(console, gateway, answer):
    session = create_session(gateway, papers(4))
    console.intercept("GetProgress", lambda route: route.fulfill(**answer))
    console.visit(session, "progress")
    expect(console.section("Notices")).to_contain_text("Trying again.")
    console.let_through()
    for method in ("GetReport", "ListConflicts"):
        console.context.route(f"**/{method}", lambda route: route.fulfill(**answer), times=1)
    cast(gateway, session, "first", {"r0": "include", "r1": "maybe"})
    expect(console.section("Recall")).to_contain_text("1 included among 1 record screened")
    expect(console.section("Conflicts")).to_contain_text("first: Maybe")
    expect(console.section("Notices")).to_have_text("")


def test_screening_goes_on_after_a_fault_in_serving(console, gateway):
    session = create_session(gateway, papers(4))
    for method in ("GetSession", "NextRecords"):
        console.context.route(
            f"**/{method}", lambda route: route.fulfill(status=500, json={"code": "internal"}), times=1
        )
    console.start_screening(session)
    assert console.record()
