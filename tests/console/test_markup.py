import urllib.error
import urllib.request

import pytest
from playwright.sync_api import Error, expect

from tests.console.review import call, create_session

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script><b>bold</b> &amp; </textarea>'


def test_markup_stays_text_wherever_it_is_shown(console, gateway):
    record = {"recordId": "r0", "title": MARKUP, "abstract": MARKUP, "keywords": [MARKUP], "authors": [MARKUP]}
    session = create_session(gateway, [record], displayName=MARKUP, question=MARKUP, criteria=MARKUP)
    page = console.page

    def expect_as_text(times):
        expect(page.locator("main :is(h1, h2, h3, p, small, a):not(:has(p))", has_text=MARKUP)).to_have_count(times)
        expect(page.locator("body :is(script, b, img[src=x])")).to_have_count(0)
        assert page.evaluate("window.ran") is None

    console.visit()
    expect_as_text(1)
    console.start_screening(session, MARKUP)
    # The session's name, question and criteria, and the record's four fields.
    expect_as_text(7)
    console.note.fill(f"Note {MARKUP}")
    console.button("Maybe").click()
    console.turn_to("Progress")
    expect(console.section("Conflicts")).to_contain_text(f"{MARKUP}: Maybe “Note {MARKUP}”")
    expect_as_text(5)
    console.turn_to("History")
    console.open_record("bold")
    expect_as_text(5)
    console.turn_to("Settings")
    expect(page.get_by_label("Criteria")).to_have_value(MARKUP)
    console.turn_to("Searches")
    console.add_file(MARKUP, "title\nA made-up paper\n", MARKUP)
    expect(console.section("Searches")).to_contain_text("Records of unknown source")
    # The session's name, the source and the file's name.
    expect_as_text(3)
    assert call(gateway, "ListVotes", session=session)["votes"][0]["note"] == f"Note {MARKUP}"


def test_the_browser_itself_refuses_to_make_markup_of_a_string(console):
    console.visit()
    with pytest.raises(Error, match="TrustedHTML"):
        console.page.evaluate("document.body.innerHTML = '<b>bold</b>'")


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/main.js", 200), ("/icon.svg", 200), ("/missing", 404)])
def test_every_answer_has_the_security_headers(gateway, path, status):
    try:
        response = urllib.request.urlopen(gateway.url + path)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        assert response.status == status
        policy = dict(part.split(" ", 1) for part in response.headers["content-security-policy"].split("; "))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'", "'script'"}
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["referrer-policy"] == "no-referrer"
