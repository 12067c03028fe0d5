"""PostgreSQL's real plans for every kind of call, on a store whose statistics know nothing of the session."""

import json

import psycopg
import pytest
from sqlalchemy import event

from evisift import FileFormat, OutsideScore, Record, RecordState, Vote
from evisift.internal.store.reader import StoreReader
from evisift.internal.store.schema import metadata
from tests.support.gateway import RunningGateway
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    SKIP,
    made_up,
    new_session,
    next_ids,
    on_topic,
    refused,
    screen,
    vote,
)

SIZE = 1_500
# The server then sends the EXPLAIN (ANALYZE, BUFFERS) of each statement, as it was really run, to its client.
EXPLAINING = {"min_duration": 0, "analyze": "on", "buffers": "on", "timing": "off", "format": "json", "level": "notice"}


def explain_everything(gateway, plans):
    def keep(notice):
        plans.append(json.loads(notice.message_primary.partition("plan:")[2]))

    @event.listens_for(gateway.database._engine, "connect")
    def load(connection, _):
        connection.execute("LOAD 'auto_explain'")
        for name, value in EXPLAINING.items():
            connection.execute(f"SET auto_explain.log_{name} = {value}")
        connection.commit()
        connection.add_notice_handler(keep)

    gateway.database.close()


def nodes(plan):
    yield plan
    for child in plan.get("Plans", ()):
        yield from nodes(child)


def waste(explained):
    """The rows, and the pages, that a statement went through beyond a few for each that it was given or gave."""
    every = [*nodes(explained["Plan"])]
    top = every[1] if every[0]["Node Type"] == "ModifyTable" else every[0]
    work = max(node["Actual Rows"] for node in every if node is top or node["Node Type"] == "Function Scan")
    rows = max(
        (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        for node in every
        if node is top or "Relation Name" in node
    )
    return max(rows - 3 * work, top["Shared Hit Blocks"] + top["Shared Read Blocks"] - 20 * work)


def calls_on_a_few_records(client, session, reader, folder):
    screen(client, session, "ana", on_topic, batch=1, until=lambda read: len(read) > 7)
    screen(client, session, "ben", on_topic, batch=20, until=lambda read: len(read) > 30)
    vote(client, session, "ana", "r1", SKIP)
    vote(client, session, "ana", "r1400", INCLUDE)
    vote(client, session, "ben", "r1400", EXCLUDE)
    client.submit_scores(session, "model", [OutsideScore(record_id=f"r{n}", score=n) for n in range(SIZE)])
    client.next_records(session, "cy", 3, explain=True)
    version = client.get_session(session).version
    client.set_duplicate(session, "r1300", "r1301")
    client.set_duplicate(session, "r1302", "r1301")
    client.set_duplicate(session, "r1302", "")
    client.update_records(session, [Record(record_id=each, title=f"Corrected {each}") for each in ("r7", "r1200")])
    client.withdraw_records(session, ["r8", "r9"])
    client.add_records(session, made_up(3, SIZE - 1), source="Embase")
    (folder / "few.csv").write_text("record_id,title,included\nf1,Tai chi and falls,1\nf2,Soil and sleep,0\n")
    client.import_file(session, folder / "few.csv")
    assert len([*reader.texts(session, version, SIZE + 4)]) == 6
    assert reader.changes(session, version).records
    for listing in (
        client.list_records(session),
        client.list_records(session, states=[RecordState.RECORD_STATE_INCLUDED, RecordState.RECORD_STATE_CONFLICT]),
        client.list_records(session, record_ids=["r3", "r1100"]),
        client.list_votes(session, record_id="r1400"),
        client.list_votes(session, since_version=version),
        client.list_conflicts(session),
        client.list_duplicates(session),
        client.list_duplicates(session, kept_apart=True),
        client.list_scores(session, "model"),
        client.list_scores(session, record_id="r3"),
        client.list_ranking(session),
        client.list_sessions(),
        client.watch_progress(session),
    ):
        next(listing, None)
    client.get_progress(session)


def calls_on_the_whole_session(client, session, folder):
    (folder / "again.csv").write_text("record_id,title,included,year\nf1,Tai chi and falls,1,2020\n")
    client.import_file(session, folder / "again.csv")
    client.add_records(
        session,
        [Record(record_id="r20", title="Study 20 of exercise to prevent falls")],
        source="Later",
        update_existing=True,
    )
    client.create_sample(session, 20)
    next_ids(client, session, "dan", 30)
    imports = [*client.list_imports(session)]
    assert [*client.list_records(session, import_name=imports[1].name)]
    assert [*client.list_records(session, reviewer="ana", decisions=[INCLUDE])]
    assert [*client.list_records(session, query="falls")]
    for each in imports[-3:]:
        client.delete_import(each.name)
    client.rename_reviewer(session, "ana", "anon")
    assert [*client.list_reviewers(session)]
    client.withdraw_votes(session, "ben")
    client.get_report(session)
    client.get_methods(session)
    client.export_records(session, folder / "records.csv", FileFormat.FILE_FORMAT_CSV)
    client.export_votes(session, folder / "votes.csv")
    client.export_session(session, folder / "archive.gz")
    client.import_session(folder / "archive.gz")
    client.delete_scores(session, "model")
    # With no embedder it is stored, taken up and failed.
    with refused("FAILED_PRECONDITION"):
        client.create_prior(sessions=[session], kind="global")
    client.delete_session(session)


@pytest.mark.parametrize("statistics", ["of another session", "of an empty store"])
def test_no_plan_depends_on_the_statistics(postgres, tmp_path, statistics):
    url, plans = postgres.new_database(), []
    with RunningGateway(url) as gateway, gateway.client() as client, psycopg.connect(url, autocommit=True) as admin:
        for table in metadata.tables:
            admin.execute(f"ALTER TABLE {table} SET (autovacuum_enabled = off)")
        admin.execute("VACUUM ANALYZE")
        explain_everything(gateway, plans)
        # Plans are kept, so these are made while the tables are tiny.
        screen(client, new_session(client, made_up(8)), "ana", on_topic, batch=1)
        other = new_session(client, made_up(2 * SIZE))
        client.submit_votes(other, "ana", [Vote(record_id=f"r{n}", decision=EXCLUDE) for n in range(SIZE)])
        if statistics == "of another session":
            admin.execute("VACUUM ANALYZE")
        for _ in range(150):
            new_session(client)
        session = new_session(client, made_up(SIZE), votes_per_record=2, deduplicate=True)
        mirrored = [Vote(record_id=f"r{n}", decision=EXCLUDE, adjudicating=True) for n in range(500, 1000)]
        client.submit_votes(session, "eve", mirrored)

        calls_on_a_few_records(client, session, StoreReader(gateway.database), tmp_path)
        few = len(plans)
        calls_on_the_whole_session(client, session, tmp_path)

    assert len({each["Query Text"] for each in plans}) > 80
    assert {each["Query Text"]: waste(each) for each in plans[:few] if waste(each) > 100} == {}
    assert {each["Query Text"]: waste(each) for each in plans[few:] if waste(each) > 10 * SIZE} == {}
    # With no condition a scan goes through every session.
    scans = ((each["Query Text"], node) for each in plans for node in nodes(each["Plan"]))
    unbounded = {
        (sql, node["Relation Name"])
        for sql, node in scans
        if ("Scan Direction" in node and "Index Cond" not in node) or node["Node Type"] == "Seq Scan"
    }
    assert {each for each in unbounded if each[1] != "api_keys"} == set()
