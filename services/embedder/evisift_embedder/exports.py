"""The folder of exported encoders: finds an export, or has it made."""

import hashlib
import json
import logging
import re
import sys
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from filelock import FileLock

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.catalog import Source
from evisift_embedder.failures import writing_to
from evisift_embedder.manifest import Manifest, folder_revision
from evisift_embedder.settings import Precision

_log = logging.getLogger(__name__)
FAILURE_MARK = "The export failed: "


@dataclass(frozen=True, slots=True)
class Export:
    model_dir: Path
    source: Source
    precision: Precision

    @property
    def folder(self) -> Path:
        source = self.source
        label = re.sub(r"[^\w.-]", "_", Path(source.location).name, flags=re.ASCII)[:60]
        described = f"{source.location} {source.revision} {source.max_tokens} {source.lowercase}"
        return self.model_dir / f"{label}-{hashlib.sha256(described.encode()).hexdigest()[:8]}-{self.precision}"

    def missing_tools(self) -> str:
        """Why this install could not make the export, or nothing."""
        if self.source.onnx_file or (find_spec("torch") and find_spec("transformers")):
            return ""
        return (
            f"{self.model_dir} holds no {self.precision} export of {self.source.location}, and making one needs torch. "
            "Install evisift with its [export] extra, or fill that folder with `evisift export` elsewhere."
        )

    def ensure(self, niceness: int = 0) -> Manifest:
        """The export's manifest. Where the export is absent, damaged or older than its source, it is made first."""
        if manifest := self._current():
            return manifest
        try:
            if problem := self.missing_tools():
                raise PreconditionError(problem, reason="EXPORT_FAILED")
            with writing_to(self.model_dir):
                self.model_dir.mkdir(parents=True, exist_ok=True)
                with FileLock(f"{self.folder}.lock"):
                    return self._current() or self._make(niceness)
        except PreconditionError as error:
            if not self.folder.exists() or Manifest.read(self.folder):
                raise
            damaged = f"{self.folder} is incomplete or damaged: copy it again. It could not be made anew."
            raise PreconditionError(f"{damaged} {error}", reason=error.reason) from error

    def _current(self) -> Manifest | None:
        manifest, original = Manifest.read(self.folder), Path(self.source.location)
        # A server may be given the export without the folder that it was made from.
        if manifest and self.source.is_folder and (original / "config.json").is_file():
            return manifest if manifest.revision == folder_revision(original) else None
        return manifest

    def _make(self, niceness: int) -> Manifest:
        _log.info("Exporting %s in %s. This is done once.", self.source.location, self.precision)
        arguments = json.dumps([asdict(self.source), self.precision, str(self.folder), niceness])
        # In a process of its own, torch's memory is given back and its OpenMP never meets that of FAISS.
        command = [sys.executable, "-P", "-m", "evisift_embedder.export", arguments]
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, errors="replace") as exporter:
            assert exporter.stdout
            _log.debug("The exporter said: %s", output := exporter.stdout.read())
            status = exporter.wait()
        if status == 0 and (manifest := Manifest.read(self.folder)):
            return manifest
        killed = f"The export of {self.source.location} ended with status {status}, perhaps for lack of memory."
        problem = output.partition(FAILURE_MARK)[2].partition("\n")[0]
        raise PreconditionError(problem or killed, reason="EXPORT_FAILED")
