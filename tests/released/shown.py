"""What the API shows of a session, in the form of a release's `expected.json`."""

from google.protobuf.json_format import MessageToDict

from tests.support.screening import states


def shown(client, session):
    votes = [
        [each.reviewer, each.record_id, each.decision, each.adjudicating, each.note, each.reasons, each.serving.sampler]
        for each in client.list_votes(session)
    ]
    report = MessageToDict(client.get_report(session))
    return {
        "states": states(client, session),
        "votes": [[*vote[:5], [*vote[5]], vote[6]] for vote in votes],
        "prisma": report["prisma"],
        "agreements": report.get("agreements"),
        "samples": report.get("samples"),
        "imports": [*map(MessageToDict, client.list_imports(session))],
        "conflicts": [*map(MessageToDict, client.list_conflicts(session))],
        "stops": [*map(MessageToDict, client.list_stops(session))],
    }
