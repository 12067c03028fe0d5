"""A made-up review. Only the papers on zebrafish are relevant, and the question does not say so."""

import json
import urllib.request
from contextlib import contextmanager

QUESTION = "What helps wounds heal?"
# Settings under which a few records must all be read, whatever their order.
READ_ALL = {"confidence": 0.9999}
SUBJECTS = ("zebrafish fin regrowth", "hospital parking fees", "nurse shift rotas", "clinic waiting rooms")


def papers(count):
    return [
        {
            "recordId": f"r{number}",
            "title": f"Study {number} of {SUBJECTS[number % 4]}",
            "abstract": f"A made-up report on {SUBJECTS[number % 4]} at site{number}.",
        }
        for number in range(count)
    ]


def socks():
    """By source: a paper twice, and twice a congress abstract that may be the same."""
    title = "Woollen socks for cold feet in night shift workers: a made-up randomised trial"
    shared = {"title": title, "authors": ["Author, A"]}
    paper = {**shared, "journal": "Made-up Journal", "year": "2020", "volume": "3", "pages": "10-19"}
    talk = {**shared, "journal": "Made-up Congress", "year": "2019", "volume": "7", "pages": "S44"}
    paper["abstract"], talk["abstract"] = "120 nurses wore socks for a year.", "The first 40 Nurses wore socks"
    return {
        "PubMed": [{**paper, "recordId": each} for each in "ab"],
        "Embase": [{**talk, "recordId": each} for each in "cd"],
    }


def is_relevant(title):
    return "zebrafish" in title


def record_id(title):
    return f"r{title.split()[1]}"


def ris(records):
    return "".join(
        f"TY  - JOUR\nID  - {each['recordId']}\nTI  - {each['title']}\nAB  - {each['abstract']}\nER  - \n\n"
        for each in records
    )


def call(gateway, method, key=None, **request):
    url = f"{gateway.url}/evisift.v1.ScreeningService/{method}"
    headers = {"content-type": "application/json", **({"authorization": f"Bearer {key}"} if key else {})}
    with urllib.request.urlopen(urllib.request.Request(url, json.dumps(request).encode(), headers)) as response:
        return json.load(response)


@contextmanager
def stopped(gateway):
    gateway.stop()
    try:
        yield
    finally:
        gateway.start()


def create_session(gateway, records, key=None, session_id="", **fields):
    session = {"question": QUESTION, "secondReading": "SECOND_READING_NONE", **fields}
    name = call(gateway, "CreateSession", key, session=session, sessionId=session_id)["name"]
    if records:
        call(gateway, "AddRecords", key, session=name, records=records)
    return name


def cast(gateway, session, reviewer, decisions, **fields):
    votes = [{"recordId": each, "decision": f"DECISION_{word.upper()}", **fields} for each, word in decisions.items()]
    call(gateway, "SubmitVotes", session=session, reviewer=reviewer, votes=votes)


def to_read(gateway, session, rule="calibrated"):
    """The records in the way of the stop, once that list is up to date."""
    while (listed := call(gateway, "ListRecordsToRead", session=session, rule=rule, pageSize=1000))["stale"]:
        pass
    return listed["recordIds"]


def states(gateway, session):
    records = call(gateway, "ListRecords", session=session)["records"]
    return [each["state"].removeprefix("RECORD_STATE_").lower() for each in records]


def vote_log(gateway, session, record="", key=None):
    """Each vote as (record id, decision), oldest first."""
    votes = call(gateway, "ListVotes", key, session=session, recordId=record, pageSize=1000)["votes"]
    return [(vote["recordId"], vote["decision"].removeprefix("DECISION_").lower()) for vote in votes]
