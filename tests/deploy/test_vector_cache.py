"""A damaged or full vector cache costs time, and nothing else."""

import resource

from tests.deploy.load import embedding, made_up_pool, new_session, vote_on, wait_for_vectors
from tests.support.processes import eventually


def total(cluster, metric):
    return sum(pod.count(f"evisift_embedder_{metric}_total") for pod in cluster.pods["embedder"])


def ranking_with_vectors(client, pool):
    session = new_session(client, pool)
    client.submit_votes(session, "ada", [vote_on(record_id, {"1"}) for record_id in "123"])
    wait_for_vectors(client, session)
    return [(candidate.record.record_id, candidate.score) for candidate in client.list_ranking(session)]


def limit_file_size(cluster, size):
    for pod in cluster.pods["embedder"]:
        resource.prlimit(pod.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_corrupt_cache_is_rebuilt_and_gives_the_same_ranking(cluster, client):
    pool, damaged = made_up_pool(10), total(cluster, "vectors_damaged")
    expected = ranking_with_vectors(client, pool)
    for pod in cluster.pods["embedder"]:
        for path in pod.path("/data/vectors").rglob("*.faiss"):
            path.write_bytes(b"?" * path.stat().st_size)

    # A new session may go to the other embedder, which never had these vectors.
    for _ in range(40):
        assert ranking_with_vectors(client, pool) == expected
        if total(cluster, "vectors_damaged") > damaged:
            break
    assert total(cluster, "vectors_damaged") >= damaged + 10


def test_a_full_cache_is_named_in_the_progress_and_screening_goes_on(cluster, client):
    limit_file_size(cluster, 0)
    try:
        session = new_session(client, made_up_pool(10))
        eventually(lambda: "is full" in embedding(client, session).problem)
        client.submit_votes(session, "ada", [vote_on("1", {"1"})])
        assert not client.next_records(session, "ada", max_wait=60).stale
    finally:
        limit_file_size(cluster, resource.RLIM_INFINITY)
    wait_for_vectors(client, session)
