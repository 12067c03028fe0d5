"""A made-up review. Only the papers on zebrafish are relevant, and the question does not say so."""

import json
import urllib.request

QUESTION = "What helps wounds heal?"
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


def is_relevant(title):
    return "zebrafish" in title


def record_id(title):
    return f"r{title.split()[1]}"


def ris(records):
    return "".join(
        f"TY  - JOUR\nID  - {each['recordId']}\nTI  - {each['title']}\nAB  - {each['abstract']}\nER  - \n\n"
        for each in records
    )


def call(gateway, method, **request):
    url = f"{gateway.url}/evisift.v1.ScreeningService/{method}"
    post = urllib.request.Request(url, json.dumps(request).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(post) as response:
        return json.load(response)


def create_session(gateway, records, **fields):
    name = call(gateway, "CreateSession", session={"question": QUESTION, **fields})["name"]
    if records:
        call(gateway, "AddRecords", session=name, records=records)
    return name


def vote_log(gateway, session):
    """Each vote as (record id, decision), oldest first."""
    votes = call(gateway, "ListVotes", session=session)["votes"]
    return [(vote["recordId"], vote["decision"].removeprefix("DECISION_").lower()) for vote in votes]
