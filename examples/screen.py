"""Screen four made-up records. Needs only the bare install: python screen.py [ADDRESS]"""

import os
import sys

from evisift import Client, Decision, Record, Session, Vote

TITLES = {
    "p1": "Statins and liver enzymes",
    "p2": "Tai chi exercise to prevent falls: a randomised trial",
    "p3": "Sleep in shift workers",
    "p4": "Balance exercise and falls in older adults",
}

address = sys.argv[1] if len(sys.argv) > 1 else "localhost:50051"
with Client(address, api_key=os.environ.get("EVISIFT_API_KEY", "")) as client:
    session = client.create_session(Session(question="Does exercise prevent falls?")).name
    client.add_records(session, [Record(record_id=key, title=title) for key, title in TITLES.items()])

    while candidates := client.next_records(session, "reviewer-1").candidates:
        record = candidates[0].record
        print(record.title)
        # Your platform shows the record here, and a person decides.
        decision = Decision.DECISION_INCLUDE if "falls" in record.title else Decision.DECISION_EXCLUDE
        client.submit_votes(session, "reviewer-1", [Vote(record_id=record.record_id, decision=decision)])

    progress = client.get_progress(session)
    print(f"included {progress.counts.included} of {progress.counts.total}")
    print(progress.strict.statement)
