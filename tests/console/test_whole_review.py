import csv
import gzip
import json
from xml.etree import ElementTree

import openpyxl
from playwright.sync_api import expect

from evisift_cli.commands import verify
from tests.console.review import (
    QUESTION,
    call,
    create_session,
    is_relevant,
    papers,
    record_id,
    ris,
    stopped,
    to_read,
    vote_log,
)
from tests.support.labelled_files import invoke_json


def test_a_review_from_import_to_export(console, gateway):
    page = console.page
    console.visit()
    page.get_by_label("Question").fill(QUESTION)
    page.get_by_label("Criteria").fill("Include animal studies.")
    console.choose_file("search.ris", ris(papers(60)))
    console.button("Create session").click()
    expect(console.section("Searches")).to_contain_text("60 records added")
    [session] = [each["name"] for each in call(gateway, "ListSessions")["sessions"]]
    page.get_by_role("link", name="Start screening").click()
    console.answer("Your name", "first")
    expect(page.get_by_text("Include animal studies.")).to_be_in_viewport()

    cast = []

    def screen(count):
        for _ in range(count):
            decision = "include" if is_relevant(console.record()) else "exclude"
            cast.append((record_id(console.vote(decision[0])), decision))

    screen(30)
    # In the order of the file, 30 records would hold 8 of the 15.
    assert sum(decision == "include" for _, decision in cast) == 15

    page.keyboard.press("u")
    undone = cast[-1][0]
    cast.append((undone, "retract"))
    assert record_id(console.record()) == undone
    console.wait_until_saved()
    page.reload()
    assert record_id(console.record()) == undone
    console.note.fill("No full text")
    page.keyboard.press("Escape")
    cast.append((record_id(console.vote("m")), "maybe"))
    console.wait_until_saved()

    with stopped(gateway):
        screen(1)
        expect(console.section("Notices")).to_contain_text("1 vote not saved yet")
    screen(4)
    console.wait_until_saved()
    expect(console.section("Notices")).to_have_text("")
    expect(page.get_by_text("34 of 60 screened, 1 awaiting a decision")).to_be_visible()

    console.turn_to("Progress")
    expect(console.section("Conflicts")).to_contain_text("first: Maybe “No full text”")
    console.button("Include").click()
    cast.append((undone, "include"))
    expect(console.section("Recall")).to_contain_text("16 included among 35 records screened")
    assert vote_log(gateway, session) == cast

    with console.download("Records as CSV").open(encoding="utf-8-sig") as file:
        labels = {row["record_id"]: row["label"] for row in csv.DictReader(file)}
    assert len(labels) == 60
    assert {key: label for key, label in labels.items() if label} == dict(cast)
    diagram = ElementTree.parse(console.download("Save as SVG"))
    assert diagram.findtext("{http://www.w3.org/2000/svg}title") == (
        "PRISMA flow diagram. Records identified (n = 60). "
        "Removed before screening: duplicates (n = 0) other reasons (n = 0). Records to screen (n = 60). "
        "Not read (n = 25) Awaiting a decision (n = 0). Records screened (n = 35). Records excluded (n = 19). "
        "Reports sought for retrieval (n = 16)."
    )


def test_two_reviewers_go_from_three_files_to_a_stored_stop_and_an_export(new_console, gateway):
    ana, ben, records = new_console(permissions=["clipboard-read", "clipboard-write"]), new_console(), papers(32)
    table = "record_id,title,abstract\n" + "".join(",".join(each.values()) + "\n" for each in records[20:])
    ana.visit()
    ana.page.get_by_label("Question").fill("Does the zebrafish fin regrow?")
    ana.page.get_by_label("Two reviewers").check()
    ana.choose_file("pubmed.ris", ris(records[:14]), "PubMed", "2026-03-01")
    ana.choose_file("embase.ris", ris(records[10:20]), "Embase", "2026-03-02")
    ana.choose_file("scopus.csv", table, "Scopus", "2026-03-02")
    ana.button("Create session").click()
    expect(ana.section("Searches")).to_contain_text("12 records added")
    ana.turn_to("Settings")
    ana.page.get_by_label("Reasons for exclusion").fill("Not about fins")
    ana.page.get_by_label("Share of the relevant").fill("80")
    ana.button("Save").click()
    expect(ana.section("Settings")).to_contain_text("Saved.")
    [session] = [each["name"] for each in call(gateway, "ListSessions")["sessions"]]

    def screen(console, count, slips=()):
        for _ in range(count):
            title = console.record()
            if not (include := is_relevant(title) and record_id(title) not in slips):
                console.page.keyboard.press("1")
            console.vote("i" if include else "e")
        console.wait_until_saved()

    ana.start_screening(session, "Ana")
    ben.start_screening(session, "Ben")
    screen(ana, 12)
    screen(ben, 12, slips={"r0", "r4"})
    ben.turn_to("History")
    ben.search("site4")
    expect(ben.listed).to_have_count(1)
    ben.decide(ben.open_record("Study 4 "), "Include", "included")
    ben.turn_to("Screen")
    while to_read(gateway, session) != ["r0"]:
        screen(ana, 1)
        screen(ben, 1)

    ana.turn_to("Progress")
    expect(ana.verdict).to_have_text("1 record to go before you can stop.")
    ana.link("Resolve 1 conflict").click()
    expect(ana.section("Conflicts").get_by_role("heading", level=2)).to_be_focused()
    expect(ana.section("Conflicts")).to_contain_text("Ben: Exclude “Not about fins”")
    ana.decide(ana.section("Conflicts"), "Include", "included")
    ana.button("Store the stop").click()
    expect(ana.section("Can we stop?")).to_contain_text("Stored stops")
    expect(ana.button("Store the stop")).to_be_hidden()
    ana.button("Copy").click()
    expect(ana.section("Can we stop?")).to_contain_text("Copied.")
    [stop] = call(gateway, "ListStops", session=session)["stops"]
    assert ana.page.evaluate("navigator.clipboard.readText()") == stop["statement"]
    assert stop["counts"]["unseen"] > 0

    ben.turn_to("Progress")
    expect(ben.section("Can we stop?")).to_contain_text(stop["statement"])
    with ben.download("Records as CSV").open(encoding="utf-8-sig") as file:
        included = {row["title"] for row in csv.DictReader(file) if row["label"] == "include"}
    assert included == {each["title"] for each in records if is_relevant(each["title"])}
    [checked] = invoke_json(verify.command, ben.download("Session archive"))["stops"]
    assert checked["holds"]
    drawn = " ".join(each.text for each in ElementTree.parse(ben.download("Save as SVG")).iterfind(".//{*}text"))
    assert "(n = 36) PubMed (n = 14) Scopus (n = 12) Embase (n = 10)" in drawn
    assert f"Not about fins (n = {stop['counts']['excluded']})" in drawn


def test_every_export_arrives_whole(console, gateway):
    # Past one chunk of the stream.
    records = [{**paper, "abstract": "é" * 100_000} for paper in papers(8)]
    session = create_session(gateway, records)
    call(gateway, "SubmitVotes", session=session, reviewer="first", votes=[{"recordId": "r3", "decision": 1}])
    console.visit(session, "progress")

    assert console.download("Records as RIS").read_text(encoding="utf-8").count("é") == 800_000
    with console.download("Records as Excel").open("rb") as file:
        assert openpyxl.load_workbook(file).active.max_row == 9
    assert ",first,r3,include," in console.download("Audit trail").read_text(encoding="utf-8")
    archive = gzip.decompress(console.download("Session archive").read_bytes())
    assert len([json.loads(line) for line in archive.splitlines()]) > 9


def test_an_export_that_breaks_off_is_fetched_again(console, gateway):
    session = create_session(gateway, papers(8))
    console.visit(session, "progress")
    only_a_start = b'{"data": "VFkgIC0="}'

    def break_off(route):
        route.fulfill(body=b"\0" + len(only_a_start).to_bytes(4) + only_a_start)

    console.context.route("**/ExportRecords", break_off, times=1)
    assert console.download("Records as RIS").read_text(encoding="utf-8").count("ER  -") == 8


def test_a_session_that_is_read_to_the_end_can_stop_by_either_rule(console, gateway):
    session = create_session(gateway, papers(4))
    console.start_screening(session)
    for key in "ieee":
        console.vote(key)
    expect(console.title).to_have_text("Nothing is left for you to screen")
    console.turn_to("Progress")
    console.page.get_by_text("Calibrated rule: change").click()
    for rule in ("strict", "calibrated"):
        console.page.get_by_label(f"{rule} rule").check()
        expect(console.verdict).to_have_text("You can stop now.")
        statement = call(gateway, "GetProgress", session=session)[rule]["statement"]
        expect(console.section("Can we stop?")).to_contain_text(statement)
