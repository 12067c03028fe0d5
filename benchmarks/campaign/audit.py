"""Reading back all that the store holds, once the clients have stopped."""

from benchmarks.campaign.clients import SOURCE
from evisift.v1 import screening_pb2 as api


def audit(caller):
    for session in caller.call("audit", api.ListSessionsRequest()).sessions:
        for kind in (api.ListVotesRequest, api.ListRecordsRequest, api.ListImportsRequest, api.ExportSessionRequest):
            caller.call("audit", kind(session=session.name))
        caller.call("audit", api.ListScoresRequest(session=session.name, source=SOURCE))
