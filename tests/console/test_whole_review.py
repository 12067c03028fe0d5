import csv
import gzip
import json
from xml.etree import ElementTree

import openpyxl
from playwright.sync_api import expect

from tests.console.review import QUESTION, call, create_session, is_relevant, papers, record_id, ris, vote_log


def test_a_review_from_import_to_export(console, gateway):
    page = console.page
    console.visit()
    page.get_by_label("Question").fill(QUESTION)
    page.get_by_label("Criteria").fill("Include animal studies.")
    console.add_file("search.ris", ris(papers(60)))
    console.button("Create session").click()
    expect(console.section("Files")).to_contain_text("60 records added")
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

    gateway.stop()
    screen(1)
    expect(console.section("Notices")).to_contain_text("1 vote not saved yet")
    gateway.start()
    screen(4)
    console.wait_until_saved()
    expect(console.section("Notices")).to_have_text("")
    expect(page.get_by_text("35 of 60 screened")).to_be_visible()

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


def test_progress_gives_both_rules_verdicts(console, gateway):
    session = create_session(gateway, papers(4))
    console.start_screening(session)
    console.vote("i")
    console.turn_to("Progress")
    rules = console.section("Can we stop?").get_by_role("heading", level=3)
    expect(rules).to_have_text(["Strict rule: keep screening", "Calibrated rule: keep screening"])

    console.turn_to("Screen")
    for _ in range(3):
        console.vote("e")
    expect(console.title).to_have_text("Nothing is left for you to screen")
    console.turn_to("Progress")
    expect(rules).to_have_text(["Strict rule: you may stop", "Calibrated rule: you may stop"])
    statement = call(gateway, "GetProgress", session=session)["strict"]["statement"]
    expect(console.section("Can we stop?")).to_contain_text(statement)
