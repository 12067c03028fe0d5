"""Installs the chart in a new namespace, upgrades it and rolls its pods under load, and checks every vote.

The cluster must have one node, a default storage class, and the images of images.sh. See docs/deployment.md.
"""

import argparse
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import trustme
from namespace import Namespace, TrialError

from evisift_embedder.catalog import BUILTIN
from evisift_embedder.exports import Export
from evisift_embedder.settings import EmbedderSettings

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
_INTERNAL = ("ranker", "learner", "embedder")
_DNS_CACHE_SECONDS = 30
_STARTED = time.monotonic()


def say(step: str, result: object = "") -> None:
    print(f"{time.monotonic() - _STARTED:5.0f} s  {step}  {result}".rstrip(), flush=True)


def gateway_host(namespace: Namespace) -> str:
    return f"evisift-gateway.{namespace.name}.svc"


def make_secrets(namespace: Namespace) -> None:
    plain = {key: secrets.token_hex(24) for key in ("password", "internal-token", "first-key")}
    plain["database-url"] = f"postgresql://postgres:{plain['password']}@postgres/postgres"
    authority = trustme.CA()
    issued = authority.issue_cert(gateway_host(namespace), *(f"*.evisift-{n}.{namespace.name}.svc" for n in _INTERNAL))
    pems = {"ca.crt": authority.cert_pem, "tls.crt": issued.cert_chain_pems[0], "tls.key": issued.private_key_pem}
    for name, content in (("evisift", plain), ("tls", {key: pem.bytes().decode() for key, pem in pems.items()})):
        namespace.create({"kind": "Secret", "metadata": {"name": name}, "stringData": content})


def prepare(namespace: Namespace, encoder: Path, review: Path | None) -> None:
    make_secrets(namespace)
    namespace.kubectl("wait", "--for=create", "serviceaccount/default")
    namespace.kubectl("create", f"--filename={HERE / 'workloads.yaml'}")
    namespace.kubectl("rollout", "status", "statefulset/postgres", "--timeout=5m")
    namespace.kubectl("wait", "--for=condition=Ready", "pod/reviewers", "--timeout=5m")
    files = {f"tmp/{name}": ROOT / name for name in ("tests/deploy/load.py", "tests/support/processes.py")}
    files |= {"tmp/reviewers.py": HERE / "reviewers.py", f"models/{encoder.name}": encoder}
    namespace.copy("reviewers", files | ({f"tmp/{review.name}": review} if review else {}))


def release(namespace: Namespace, checkout: Path, *settings: str) -> None:
    chart, flags = checkout / "deploy/helm/evisift", (f"--set={each}" for each in settings)
    namespace.helm("upgrade", "--install", "evisift", chart, f"--values={HERE / 'values.yaml'}", *flags, "--wait")


class Reviewers:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin
        assert process.stdout
        self._questions, self._answers = process.stdin, process.stdout

    def catch_up(self) -> str:
        print(file=self._questions, flush=True)
        return self._answer()

    def finish(self) -> str:
        self._questions.close()
        return self._answer()

    def _answer(self) -> str:
        if not (line := self._answers.readline()):
            raise TrialError("The reviewers ended with the error above.")
        return line.strip()


@contextmanager
def screening(namespace: Namespace, review: Path | None) -> Iterator[Reviewers]:
    script = ["python", "reviewers.py", f"{gateway_host(namespace)}:50051", *([review.name] if review else [])]
    command = ["kubectl", *namespace.flags, "exec", "--stdin", "reviewers", "--", *script]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    try:
        yield Reviewers(process)
    finally:
        process.kill()
        process.wait()


def rollout_pauses(namespace: Namespace) -> dict[str, float]:
    """Seconds from the start of each service's first new replica until it was ready, and the other could go."""
    pods, pauses = namespace.pods(), {}
    for service in _INTERNAL:
        first, second = pods[f"evisift-{service}-1"], pods[f"evisift-{service}-0"]
        started = first["status"]["containerStatuses"][0]["state"]["running"]["startedAt"]
        ready = next(each for each in first["status"]["conditions"] if each["type"] == "Ready")["lastTransitionTime"]
        if second["metadata"]["creationTimestamp"] < ready:
            raise TrialError(f"Both {service}s were replaced at once.")
        pauses[service] = (datetime.fromisoformat(ready) - datetime.fromisoformat(started)).total_seconds()
    if min(pauses.values()) < _DNS_CACHE_SECONDS:
        raise TrialError(f"The rollout did not wait for DNS caches: {pauses}")
    return pauses


def wait_until_whole(namespace: Namespace) -> None:
    for workload in namespace.kubectl("get", "deployments,statefulsets", "--output=name").split():
        namespace.kubectl("rollout", "status", workload, "--timeout=10m")


def run_load_test(namespace: Namespace) -> dict[str, object]:
    release(namespace, ROOT, "loadtest.enabled=true")
    job = namespace.kubectl("get", "jobs", "--selector=app.kubernetes.io/component=loadtest", "--output=name").strip()
    # A Job has no condition until it ends, well or badly.
    namespace.kubectl("wait", "--for=jsonpath={.status.conditions[0].type}", job, "--timeout=10m")
    output = namespace.kubectl("logs", job)
    if not json.loads(namespace.kubectl("get", job, "--output=json"))["status"].get("succeeded"):
        raise TrialError(f"The load test failed.\n{output}")
    report, _ = json.JSONDecoder().raw_decode(output[output.index("{") :])
    return {name: report[name] for name in ("passed", "votes", "errors", "lost_votes")}


def check_no_restart(namespace: Namespace) -> None:
    for name, pod in namespace.pods().items():
        if any(status["restartCount"] for status in pod["status"].get("containerStatuses", ())):
            raise TrialError(f"{name} was restarted.")


def run(namespace: Namespace, encoder: Path, review: Path | None, earlier: Path | None) -> None:
    prepare(namespace, encoder, review)
    say("started PostgreSQL")
    release(namespace, earlier or ROOT, "image.tag=earlier" if earlier else "logLevel=WARNING")
    say("installed the chart")
    with screening(namespace, review) as reviewers:
        say("began to screen", reviewers.catch_up())
        if earlier:
            release(namespace, ROOT, "logLevel=WARNING")
            say("upgraded", reviewers.catch_up())
        release(namespace, ROOT, "logLevel=INFO")
        wait_until_whole(namespace)
        say("changed a value", reviewers.catch_up())
        say("seconds that the rollout waited", rollout_pauses(namespace))
        check_no_restart(namespace)
        say("ran the load test", run_load_test(namespace))
        say("safe to stop, with no vote lost", reviewers.finish())
    check_no_restart(namespace)
    say("ran helm test", "\n" + namespace.helm("test", "evisift", "--logs").partition("POD LOGS:")[2].strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    chosen = os.environ.get("KUBECONFIG")
    parser.add_argument("--kubeconfig", type=Path, default=chosen, required=not chosen, help="or set KUBECONFIG")
    parser.add_argument(
        "--review", type=Path, help="a labelled file of 2,000 records or more, in place of made-up ones"
    )
    parser.add_argument("--earlier", type=Path, help="the checkout that images.sh was given, to upgrade from")
    flags = parser.parse_args()
    for path in (flags.kubeconfig, flags.review, flags.earlier):
        if path and not path.exists():
            parser.error(f"{path} does not exist")
    encoder = Export(EmbedderSettings().model_dir, BUILTIN["minilm"], "int8").folder
    if not encoder.is_dir():
        parser.error("the pods download nothing, so run `evisift export minilm` first")
    try:
        with Namespace(flags.kubeconfig) as namespace:
            run(namespace, encoder, flags.review, flags.earlier)
    except TrialError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
