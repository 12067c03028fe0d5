import base64
import gzip

import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from evisift.v1.screening_pb2 import ListSessionsResponse
from evisift_gateway.archive.lines import FORMAT
from tests.support import connect
from tests.support.gateway import RunningGateway
from tests.support.screening import made_up, new_session


@pytest.fixture
def served(sqlite_url):
    with RunningGateway(sqlite_url) as running:
        yield running, new_session(running.client(), made_up(4))


def test_an_error_carries_its_reason_and_field(served):
    status, error = connect.call(served[0].url, "NextRecords", {"session": served[1]})
    info = ErrorInfo.FromString(base64.b64decode(error["details"][0]["value"] + "=="))
    assert (status, error["code"], info.reason, info.metadata["field"]) == (
        400,
        "invalid_argument",
        "MISSING_FIELD",
        "reviewer",
    )


@pytest.mark.parametrize(
    ("record", "says"),
    [({"abstarct": "Lost"}, "abstarct"), ({"title": "\ud800"}, "surrogate"), ({"title": 3}, "title")],
)
def test_json_that_would_lose_text_is_refused(served, record, says):
    message = {"session": served[1], "records": [{"record_id": "x", "abstract": "Text", **record}]}
    status, error = connect.call(served[0].url, "AddRecords", message)
    assert status == 400
    assert says in error["message"]


@pytest.mark.parametrize("kind", ["application/json; charset=UTF-8", "application/json;charset=utf-8"])
def test_a_charset_is_accepted(served, kind):
    assert connect.call(served[0].url, "ListSessions", {}, {"content-type": kind})[0] == 200


@pytest.mark.parametrize("decision", [True, 1.9, "include"])
def test_only_a_decision_is_a_decision(served, decision):
    message = {"session": served[1], "reviewer": "ana", "votes": [{"record_id": "r0", "decision": decision}]}
    status, error = connect.call(served[0].url, "SubmitVotes", message)
    assert (status, "DECISION_INCLUDE" in error["message"], len(error["details"])) == (400, True, 1)


def test_a_mask_may_be_in_snake_case(served):
    message = {"session": {"name": served[1], "recall_target": 0.9}, "update_mask": "recall_target"}
    assert connect.call(served[0].url, "UpdateSession", message)[1]["recallTarget"] == 0.9


def test_a_wrong_rpc_or_content_type_is_explained(served):
    assert "NextRecords" in connect.call(served[0].url, "Next", {})[1]["message"]
    assert "connect+json" in connect.call(served[0].url, "ExportVotes", {})[1]["message"]


@pytest.mark.parametrize("method", ["WatchProgress", "ExportRecords", "ExportVotes", "ExportSession"])
def test_a_stream_asked_for_with_no_message_or_two_is_a_bad_request(served, method):
    for count, says in ((0, "no message"), (2, "several messages")):
        _, error = connect.call_streaming(served[0].url, method, [{"session": served[1]}] * count)
        assert (error["code"], says in error["message"]) == ("invalid_argument", True)


def test_binary_messages_work_too(served):
    url = f"{served[0].url}/evisift.v1.ScreeningService/ListSessions"
    _, body = connect.post(url, b"", {"content-type": "application/proto"})
    assert ListSessionsResponse.FromString(body).sessions[0].name == served[1]


def test_an_archive_streams_out_and_in(served):
    chunks, error = connect.call_streaming(served[0].url, "ExportSession", [{"session": served[1]}])
    assert error is None
    [copy], error = connect.call_streaming(served[0].url, "ImportSession", chunks)
    assert (copy["recordCount"], error) == (4, None)


@pytest.mark.parametrize(
    ("archive", "says"),
    [
        (b"", "it is empty"),
        (gzip.compress(b'{"format": "%s", "version": 1}\n{' % FORMAT.encode()), "line 2: Invalid JSON"),
    ],
    ids=["empty", "broken line"],
)
def test_a_bad_upload_names_its_fault(served, archive, says):
    _, error = connect.call_streaming(served[0].url, "ImportSession", [{"data": base64.b64encode(archive).decode()}])
    assert says in error["message"]
