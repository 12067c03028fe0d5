import grpc
import pytest

from evisift import Record, RecordState
from evisift.v1 import screening_pb2 as api
from evisift.v1.screening_pb2_grpc import ScreeningServiceStub
from tests.support.screening import EXCLUDE, INCLUDE, made_up, new_session, next_ids, refused, screen, states, vote


@pytest.fixture
def stub(gateway):
    with grpc.insecure_channel(gateway.address) as channel:
        yield ScreeningServiceStub(channel)


def test_every_field_comes_back_as_it_went_in(client):
    full = Record(
        record_id="'; DROP TABLE records; --",
        title="<b>Ünïcode</b> 転倒 😀",
        abstract="Line one.\r\nLine two.  ",
        keywords=["falls", "a;b"],
        authors=["Group, The"],
        extra_fields=[{"name": "N1", "value": "one"}, {"name": "N1", "value": "two"}],
        **dict.fromkeys(("year", "journal", "volume", "issue", "pages", "doi", "pmid"), "1"),
    )
    given = [full, Record(record_id="t", title="A title alone"), Record(record_id="a", abstract="An abstract alone")]
    name = new_session(client, given)
    assert [status.record for status in client.list_records(name)] == given
    assert sorted(screen(client, name, "ana", bool)) == sorted(record.record_id for record in given)


def test_adding_again_changes_nothing(client, session):
    answer = client.add_records(session, [*made_up(14), *made_up(1, 13)])
    assert (answer.added_count, answer.unchanged_count) == (2, 13)
    assert client.get_session(session).record_count == 14


@pytest.mark.parametrize(
    ("bad", "code", "field", "says"),
    [
        (Record(record_id="x", title=" "), "INVALID_ARGUMENT", "records[1]", "no title and no abstract"),
        (Record(title="No id"), "INVALID_ARGUMENT", "records[1].record_id", "empty"),
        (Record(record_id="r0", title="Other"), "ALREADY_EXISTS", "records[1].record_id", "UpdateRecords"),
        (Record(record_id="r50", title="Other"), "INVALID_ARGUMENT", "records[1].record_id", "records[0]"),
        (Record(record_id="x", abstract="a" * 200_001), "INVALID_ARGUMENT", "records[1].abstract", "200,000"),
        (Record(record_id="x", title="t", authors=["a\0"]), "INVALID_ARGUMENT", "records[1]", "NUL"),
    ],
    ids=["empty", "no id", "id taken", "id repeated", "too long", "NUL"],
)
def test_one_bad_record_stores_none(client, session, bad, code, field, says):
    before = client.get_session(session)
    with refused(code, field, says):
        client.add_records(session, [*made_up(1, 50), bad])
    assert client.get_session(session) == before


def test_requests_past_a_limit_name_it(stub, session):
    with pytest.raises(grpc.RpcError, match="limit of 10,000"):
        stub.AddRecords(api.AddRecordsRequest(session=session, records=made_up(10_001)))
    with pytest.raises(grpc.RpcError, match="67108864") as caught:
        stub.ImportFile(api.ImportFileRequest(session=session, content=bytes(2**26 + 1)))
    assert caught.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_records_added_late_are_ranked_by_the_model_so_far(client):
    # The question matches no record, so only the votes can put r15 first.
    session = new_session(client, made_up(12), question="Which papers matter?")
    screen(client, session, "ana", lambda record_id: int(record_id[1:]) % 4 == 3)
    client.add_records(session, made_up(4, 12))
    assert next_ids(client, session, "ana") == ["r15"]


def test_a_correction_keeps_the_votes_and_moves_the_rank(client, session):
    vote(client, session, "ana", "r0", INCLUDE)
    vote(client, session, "ana", "r1", EXCLUDE)
    twin = made_up(1)[0]
    client.update_records(
        session, [Record(record_id=each, title=twin.title, abstract=twin.abstract) for each in ("r0", "r5")]
    )
    assert states(client, session)["r0"] == "included"
    assert next_ids(client, session, "ana") == ["r5"]
    with refused("NOT_FOUND", "records[0].record_id"):
        client.update_records(session, made_up(1, 99))


def test_a_withdrawn_record_is_not_served_until_restored(client, session):
    [leased] = next_ids(client, session, "ana")
    client.withdraw_records(session, leased)
    assert leased not in screen(client, session, "ana", bool)
    withdrawn = client.list_records(session, states=[RecordState.RECORD_STATE_WITHDRAWN])
    assert [status.record.record_id for status in withdrawn] == [leased]
    client.withdraw_records(session, [leased], restore=True)
    assert next_ids(client, session, "ana", 5) == [leased]


def test_the_pages_of_a_ranking_come_from_one_ranking(stub, client, session):
    whole = [candidate.record.record_id for candidate in client.list_ranking(session)]
    request, paged = api.ListRankingRequest(session=session, page_size=5), []
    for record_id in ("r3", "r7", "r11"):
        page = stub.ListRanking(request)
        paged += [candidate.record.record_id for candidate in page.candidates]
        request.page_token = page.next_page_token
        vote(client, session, "ana", record_id, INCLUDE)
    assert (paged, request.page_token, page.total_size, page.stale) == (whole, "", 12, True)


def test_a_ranking_that_is_gone_is_not_continued_from_another(gateway, stub, client, session):
    token = stub.ListRanking(api.ListRankingRequest(session=session, page_size=5)).next_page_token
    vote(client, session, "ana", "r3", INCLUDE)
    gateway.restart()
    with pytest.raises(grpc.RpcError, match="ABORTED"):
        stub.ListRanking(api.ListRankingRequest(session=session, page_token=token), wait_for_ready=True)


@pytest.mark.parametrize("token", ["junk", "é", None])
def test_a_token_from_elsewhere_is_refused(stub, session, dual, token):
    token = token or stub.ListRecords(api.ListRecordsRequest(session=dual, page_size=1)).next_page_token
    with pytest.raises(grpc.RpcError, match="page_token is not from this listing"):
        stub.ListRecords(api.ListRecordsRequest(session=session, page_token=token))


def test_a_page_of_long_records_fits_a_default_client(stub, client):
    name = new_session(client, [Record(record_id=str(n), abstract="word " * 39_000) for n in range(30)])
    page = stub.ListRecords(api.ListRecordsRequest(session=name))
    assert 0 < len(page.records) < 30
    assert len([*client.list_records(name)]) == 30


def test_similar_records_and_explanations(client, session):
    assert {each.record_id for each in client.list_similar_records(session, "r3", 2)} == {"r7", "r11"}
    vote(client, session, "ana", "r0", INCLUDE)
    vote(client, session, "ana", "r1", EXCLUDE)
    [best] = client.next_records(session, "ana", explain=True, max_wait=60).candidates
    assert any("falls" in each.term for each in best.explanation.terms_for)
    shown = {each.term for each in (*best.explanation.terms_for, *best.explanation.terms_against)}
    assert not shown & {"to", "of", "we", "at"}
    assert [each.record_id for each in best.explanation.similar_included] == ["r0"]
    [worst] = [each for each in client.list_ranking(session, explain=True) if each.record.record_id == "r5"]
    assert any("statins" in each.term for each in worst.explanation.terms_against)
