import pytest
from playwright.sync_api import expect

from tests.console.review import call, create_session, socks


@pytest.fixture
def session(console, gateway):
    name = create_session(gateway, [], deduplicate=True)
    for source, records in socks().items():
        call(gateway, "AddRecords", session=name, source=source, records=records)
    console.visit(name, "searches")
    return name


def pairs(gateway, session):
    """The grouped pairs, the doubtful ones and those kept apart."""
    lists = (
        call(gateway, "ListDuplicates", session=session, **which)
        for which in ({}, {"doubtful": True}, {"keptApart": True})
    )
    return [[pair["record"]["recordId"] + pair["original"]["recordId"] for pair in each["pairs"]] for each in lists]


def test_a_doubtful_pair_shows_both_abstracts_and_sources_with_the_differences_marked(console, session):
    doubtful = console.section("Possible duplicates")

    def sides(label):
        return doubtful.locator("dl > div", has=console.page.get_by_text(label, exact=True)).get_by_role("definition")

    expect(sides("Found by")).to_have_text(["PubMed", "Embase"])
    expect(sides("Abstract")).to_have_text([records[0]["abstract"] for records in socks().values()])
    expect(sides("Abstract").first.locator("mark")).to_have_text(["120", "for a year"])
    expect(sides("Abstract").last.locator("mark")).to_have_text(["The first 40"])
    expect(sides("Published in").last.locator("mark")).to_have_text(["Congress, 2019, 7, S44"])
    expect(sides("Title").locator("mark")).to_have_count(0)


def test_each_choice_can_be_undone(console, gateway, session):
    doubtful, grouped, apart = map(console.section, ("Possible duplicates", "Grouped as duplicates", "Kept apart"))
    before = pairs(gateway, session)
    assert before == [["ba", "dc"], ["ca"], []]

    for section, choice, said, after in (
        (doubtful, "Same paper: group them", "Grouped.", [["ba", "ca", "da"], [], []]),
        (doubtful, "Keep apart", "Kept apart.", [["ba", "dc"], [], ["ca"]]),
        (grouped, "Different papers: split them", "Split.", None),
    ):
        section.get_by_role("button", name=choice).first.click()
        expect(section).to_contain_text(said)
        now = pairs(gateway, session)
        assert now == after if after else (now[0], now[2]) == (["dc"], ["ba"])
        section.get_by_role("button", name="Undo").click()
        expect(section).not_to_contain_text(said)
        assert pairs(gateway, session) == before
        console.page.reload()

    console.tab_to(console.button("Keep apart"), "Enter")
    expect(apart).to_contain_text("Made-up Congress")
    console.page.reload()
    console.tab_to(apart.get_by_role("button", name="Undo"), "Enter")
    expect(doubtful).to_contain_text("Made-up Congress")
    assert pairs(gateway, session) == before


def test_a_late_list_does_not_replace_a_newer_one(console, session):
    apart, late = console.section("Kept apart"), []
    console.button("Keep apart").click()
    expect(apart).to_contain_text("Made-up Congress")

    def hold_the_first(route):
        if late or not route.request.post_data_json.get("keptApart"):
            return route.continue_()
        return late.append(route)

    console.intercept("ListDuplicates", hold_the_first)
    console.section("Possible duplicates").get_by_role("button", name="Undo").click()
    before = apart.get_by_role("listitem").element_handle()
    console.button("Keep apart").click()
    before.wait_for_element_state("hidden")
    with console.page.expect_request_finished(lambda request: request == late[0].request):
        late[0].fulfill(json={"pairs": [], "nextPageToken": ""})
    console.page.evaluate("new Promise(requestAnimationFrame)")
    assert "Made-up Congress" in apart.inner_text()


def test_a_pair_that_a_colleague_has_grouped_is_not_overruled_unseen(console, gateway, session):
    expect(console.button("Keep apart")).to_be_visible()
    call(gateway, "SetDuplicate", session=session, recordId="c", duplicateOf="a", wholeGroup=True)
    console.button("Keep apart").click()
    expect(console.section("Notices")).to_contain_text("Someone else changed this")
    expect(console.section("Possible duplicates")).to_have_text("Possible duplicatesNone.")
