"""A platform that keeps its own database, queue and screens, and mirrors one review: python mirror.py DATABASE ADDRESS

It has reviews(id, question), papers(id, title, abstract) and a log, votes(id, paper, reviewer, decision, time).
Run it after any change, or after a crash on either side. It prints what to read next, or the stop.
"""

import os
import sqlite3
import sys
from datetime import datetime

from evisift import ApiError, Client, Record, Session, Vote


def mirror(database: sqlite3.Connection, client: Client) -> str:
    review, question = database.execute("SELECT id, question FROM reviews").fetchone()
    try:
        client.create_session(Session(question=question, votes_per_record=2), session_id=review)
    except ApiError as error:
        if error.reason != "SESSION_ID_TAKEN":
            raise
    session = f"sessions/{review}"
    papers = database.execute("SELECT id, title, abstract FROM papers")
    records = (Record(record_id=key, title=title, abstract=abstract) for key, title, abstract in papers)
    client.add_records(session, records, update_existing=True, source="Our search")
    # evisift passes over a vote whose cursor it has had, so a call that was under way at a crash doubles nothing.
    query = """SELECT * FROM (SELECT id, paper, reviewer, decision, time,
        count(*) OVER (PARTITION BY paper, reviewer ORDER BY id) FROM votes) WHERE id > ? ORDER BY id"""
    if votes := [as_vote(*row) for row in database.execute(query, [client.get_session(session).vote_cursor])]:
        client.submit_votes(session, "", votes)
    return session


def as_vote(number: int, paper: str, reviewer: str, decision: str, time: str, reading: int) -> Vote:
    vote = Vote(cursor=number, record_id=paper, reviewer=reviewer, decision=f"DECISION_{decision.upper()}")
    vote.adjudicating, vote.second_reading = reviewer == "lead", reading > 1
    vote.cast_time.FromDatetime(datetime.fromisoformat(time))
    return vote


if __name__ == "__main__":
    with Client(sys.argv[2], api_key=os.environ.get("EVISIFT_API_KEY", "")) as client:
        database = sqlite3.connect(sys.argv[1])
        database.execute("BEGIN")  # One snapshot, so that no vote names a paper that was not sent.
        session = mirror(database, client)
        progress = next(each for each in client.watch_progress(session) if not each.stale and not each.counting)
        if progress.calibrated.safe_to_stop:
            print("stop:", client.create_stop(session, "calibrated").statement)
        elif progress.calibrated.records_to_read < 50:
            needed = client.list_records_to_read(session, "calibrated")
            print("read:", *needed.record_ids, *needed.record_ids_to_read_again)
        else:
            print("read:", *client.list_ranked_ids(session).record_ids[:50])
