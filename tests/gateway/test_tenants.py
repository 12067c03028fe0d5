import json
import ssl

import grpc
import pytest
import trustme
from google.protobuf import json_format
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from evisift.internal.runtime.errors import PreconditionError
from tests.support import connect
from tests.support.gateway import RunningGateway
from tests.support.processes import evisift
from tests.support.screening import made_up, new_session, on_topic, refused, screen

SECRET = "zanzibarium"
# These name nothing of another tenant's, so a valid key may call them.
OWN_THINGS_ONLY = {"ListSessions", "ListPriors", "GetCatalog", "ImportSession"}


def aimed_at(method, session, prior):
    """A request as JSON that is valid, and names the session or the prior wherever it can."""
    values = {
        "session": session,
        "name": prior
        if "Prior" in method.name
        else f"{session}/imports/0"
        if method.name == "DeleteImport"
        else session,
        "sessions": [session],
        "reviewer": "ana",
        "record_id": "r0",
        "record_ids": ["r0"],
        "records": [{"record_id": "r0", "title": "Changed"}],
        "votes": [{"record_id": "r0", "decision": "DECISION_EXCLUDE"}],
        "rule": "strict",
        "pseudonym": "someone",
        "force": True,
        "source": "a model",
        "scores": [{"record_id": "r0", "score": 1}],
        "format": "FILE_FORMAT_CSV",
    }
    if method.name in ("CreateSession", "UpdateSession"):
        values["session"] = {"name": session, "question": "Changed", "overrides": {"prior": prior}}
    return {field.name: values[field.name] for field in method.input_type.fields if field.name in values}


def over_grpc(gateway, method, message, headers):
    request = json_format.ParseDict(message, GetMessageClass(method.input_type)())
    kind = f"{'stream' if method.client_streaming else 'unary'}_{'stream' if method.server_streaming else 'unary'}"
    with grpc.insecure_channel(gateway.address) as channel:
        invoke = getattr(channel, kind)(f"/{method.containing_service.full_name}/{method.name}")
        sent = request.SerializeToString()
        try:
            answer = invoke(iter([sent]) if method.client_streaming else sent, metadata=[*headers.items()])
            return "ok", repr(next(answer) if method.server_streaming else answer)
        except grpc.RpcError as error:
            return error.code().name.lower(), error.details()


def over_http(gateway, method, message, headers):
    if method.client_streaming or method.server_streaming:
        answers, error = connect.call_streaming(gateway.url, method.name, [message], headers)
    else:
        status, answer = connect.call(gateway.url, method.name, message, headers)
        answers, error = (answer, None) if status == 200 else (None, answer)
    return (error["code"], error["message"]) if error else ("ok", json.dumps(answers))


def test_no_key_and_another_tenants_key_get_nothing_from_any_rpc(new_store):
    with RunningGateway(new_store()) as gateway, grpc.insecure_channel(gateway.address) as channel:
        owner = gateway.client(api_key=gateway.keys.create("owner")[1])
        session = new_session(owner, made_up(8), criteria=SECRET)
        screen(owner, session, SECRET, on_topic)
        prior = owner.create_prior(sessions=[session], display_name=SECRET).name
        before = [*owner.list_sessions()], [*owner.list_priors()]
        other = {"authorization": f"Bearer {gateway.keys.create('other')[1]}"}
        service = DescriptorPool(ProtoReflectionDescriptorDatabase(channel)).FindServiceByName(
            "evisift.v1.ScreeningService"
        )
        assert len(service.methods) >= 41
        for method in service.methods:
            for send in (over_grpc, over_http):
                message = aimed_at(method, session, prior)
                for headers in ({}, {"authorization": "Bearer evisift_guess"}):
                    assert send(gateway, method, message, headers)[0] == "unauthenticated", method.name
                code, said = send(gateway, method, message, other)
                assert SECRET not in said
                assert code == "not_found" or method.name in OWN_THINGS_ONLY, (method.name, code, said)
                # Word for word what a name that never existed gets.
                never = send(gateway, method, aimed_at(method, "sessions/0", "priors/0"), other)
                assert (code, said.replace(session, "sessions/0").replace(prior, "priors/0")) == never
        assert ([*owner.list_sessions()], [*owner.list_priors()]) == before


def test_tenants_do_not_share_request_ids(sqlite_url):
    with RunningGateway(sqlite_url) as gateway:
        clients = [gateway.client(api_key=gateway.keys.create(tenant)[1]) for tenant in ("one", "two")]
        assert len({client.create_session({"question": "Q"}, request_id="1").name for client in clients}) == 2


def test_the_key_commands_open_and_close_a_running_gateway(sqlite_url, tmp_path):
    with RunningGateway(sqlite_url) as gateway:
        session = new_session(gateway.client())
        key = evisift("keys", "create", "--label", "[platform]", "--data-dir", tmp_path).stdout.strip()
        with refused("UNAUTHENTICATED", says="Bearer"):
            gateway.client().get_session(session)
        assert gateway.client(api_key=key).get_session(session).name == session
        assert not any(key.encode() in file.read_bytes() for file in tmp_path.iterdir())
        [listed] = json.loads(evisift("keys", "list", "--json", "--data-dir", tmp_path).stdout)
        evisift("keys", "revoke", listed["id"], "--data-dir", tmp_path)
        gateway.restart()
        for client in (gateway.client(api_key=key), gateway.client()):
            with refused("UNAUTHENTICATED"):
                client.get_session(session)


def test_the_key_commands_notice_a_wrong_folder(tmp_path):
    assert "no store at" in evisift("keys", "list", "--data-dir", tmp_path, check=False).stderr
    assert "Creating a new store" in evisift("keys", "create", "--data-dir", tmp_path).stderr


def test_without_keys_only_loopback_is_served(sqlite_url):
    with pytest.raises(PreconditionError, match="evisift keys create"):
        RunningGateway(sqlite_url, host="0.0.0.0")
    with RunningGateway(sqlite_url) as gateway:
        local = f"localhost:{gateway.settings.http_port}"
        for headers, status in [
            ({"host": local, "origin": f"http://{local}"}, 200),
            ({"host": "[::1]:1"}, 200),
            ({"host": "rebound.example"}, 403),
            ({"host": "127.0.0.1.rebound.example"}, 403),
            ({"origin": "http://site.example"}, 403),
            ({"origin": "http://localhost:1"}, 403),
            ({"origin": "null"}, 403),
        ]:
            assert connect.call(gateway.url, "ListSessions", {}, headers)[0] == status, headers
        key = gateway.keys.create("default")[1]
        assert (
            connect.call(gateway.url, "ListSessions", {}, {"host": "api.example", "authorization": f"Bearer {key}"})[0]
            == 200
        )


def test_the_first_key_comes_from_the_environment_and_stays_revoked(sqlite_url):
    key = "k" * 32
    with RunningGateway(sqlite_url, first_key=key) as gateway:
        assert [*gateway.client(api_key=key).list_sessions()] == []
        gateway.keys.revoke(gateway.keys.list()[0].id)
        gateway.restart()
        with refused("UNAUTHENTICATED"):
            gateway.client(api_key=key).get_catalog()


def test_one_tenants_rate_does_not_limit_another(sqlite_url):
    with RunningGateway(sqlite_url, calls_per_second=0.001) as gateway:
        busy, quiet = ({"authorization": f"Bearer {gateway.keys.create(name)[1]}"} for name in ("busy", "quiet"))
        answers = [connect.call(gateway.url, "ListSessions", {}, headers) for headers in (busy, busy, quiet)]
        assert [status for status, _ in answers] == [200, 429, 200]
        assert "0.001 calls a second" in answers[1][1]["message"]


def test_tls_covers_both_ports(sqlite_url, tmp_path):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert")
    issued.private_key_pem.write_to_path(tmp_path / "key")
    with RunningGateway(sqlite_url, tls_cert=tmp_path / "cert", tls_key=tmp_path / "key") as gateway:
        assert [*gateway.client(tls=authority.cert_pem.bytes()).list_sessions()] == []
        context = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
        assert connect.call(gateway.url.replace("http", "https"), "ListSessions", {}, context=context)[0] == 200
        with refused("UNAVAILABLE"):
            gateway.client(timeout=1).get_catalog()


def test_health_needs_no_key(sqlite_url):
    with RunningGateway(sqlite_url, first_key="k" * 32) as gateway, grpc.insecure_channel(gateway.address) as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert answer.status == health_pb2.HealthCheckResponse.SERVING
