"""A namespace that is made for the trial and removed after it, with kubectl and helm aimed at it."""

import io
import json
import secrets
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self


class TrialError(Exception):
    pass


class Namespace:
    def __init__(self, kubeconfig: Path) -> None:
        self.name = f"evisift-trial-{secrets.token_hex(3)}"
        self.flags = f"--kubeconfig={kubeconfig}", f"--namespace={self.name}"

    def __enter__(self) -> Self:
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        self.create({"kind": "Namespace", "metadata": {"name": self.name, "labels": labels}})
        return self

    def __exit__(self, failed: object, *exception: object) -> None:
        try:
            if failed:
                self._show_state()
        finally:
            self.kubectl("delete", "namespace", self.name, "--timeout=5m")

    def kubectl(self, *arguments: object, stdin: bytes = b"") -> str:
        return self._run("kubectl", arguments, stdin)

    def helm(self, *arguments: object) -> str:
        return self._run("helm", (*arguments, "--timeout=15m"), b"")

    def create(self, thing: Mapping[str, Any]) -> None:
        self.kubectl("create", "--filename=-", stdin=json.dumps({"apiVersion": "v1", **thing}).encode())

    def pods(self) -> dict[str, Any]:
        return {pod["metadata"]["name"]: pod for pod in json.loads(self.kubectl("get", "pods", "-ojson"))["items"]}

    def copy(self, pod: str, files: Mapping[str, Path]) -> None:
        """`files` are by their path in the pod."""
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w", dereference=True) as tar:
            for name, path in files.items():
                tar.add(path, name)
        self.kubectl("exec", "--stdin", pod, "--", "tar", "--extract", "--directory=/", stdin=archive.getvalue())

    def _run(self, program: str, arguments: tuple[object, ...], stdin: bytes) -> str:
        done = subprocess.run([program, *self.flags, *map(str, arguments)], input=stdin, capture_output=True)
        if done.returncode:
            raise TrialError(f"{program} {arguments[0]} failed.\n{(done.stdout + done.stderr).decode()}")
        return done.stdout.decode()

    def _show_state(self) -> None:
        for arguments in (
            ("get", "pods"),
            ("events", "--types=Warning"),
            ("logs", "--selector=app.kubernetes.io/name=evisift", "--prefix", "--ignore-errors"),
        ):
            subprocess.run(["kubectl", *self.flags, *arguments], stdout=sys.stderr)
