"""One model on one review with one seed, and the folder that keeps finished trials."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path

from evisift.internal.session.presets import ModelChoice
from evisift_cli.files import replacing

FORMAT_VERSION = 1


class Protocol(StrEnum):
    PAPER = "paper"
    POOL = "pool"
    GLOBAL = "global"


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that a trial's result depends on."""

    protocol: Protocol
    review: str
    # A hash of the review's question, texts and labels, and of any other review that the model learns from.
    digest: str
    model: ModelChoice
    seed: int


@dataclass(frozen=True, slots=True)
class Result:
    figures: dict[str, float] = field(default_factory=dict)
    # Why there are no figures.
    left_out: str = ""
    # The paper's protocol: recall@10 after each round, from round 0. The others: recall after each percent, from 0.
    curve: list[float] = field(default_factory=list)
    # For each round.
    train_seconds: list[float] = field(default_factory=list)
    predict_seconds: list[float] = field(default_factory=list)


class TrialFolder:
    """One file a trial, named by its setup, so that a changed review or release never finds an old result."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._release = version("evisift")
        path.mkdir(parents=True, exist_ok=True)

    def get(self, setup: Setup) -> Result | None:
        try:
            return Result(**json.loads(self._file(setup).read_bytes())["result"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            # A damaged file costs only its trial, which is run again.
            return None

    def put(self, setup: Setup, result: Result) -> None:
        with replacing(self._file(setup)) as file:
            file.write(json.dumps({**self._heading(setup), "result": asdict(result)}).encode())

    def _heading(self, setup: Setup) -> dict[str, object]:
        return {"format_version": FORMAT_VERSION, "evisift": self._release, "setup": asdict(setup)}

    def _file(self, setup: Setup) -> Path:
        name = hashlib.blake2b(json.dumps(self._heading(setup)).encode(), digest_size=12).hexdigest()
        return self._path / f"{name}.json"
