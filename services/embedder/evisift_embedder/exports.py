"""The folder of exported encoders: finds an export, or has it made."""

import hashlib
import json
import logging
import re
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.catalog import Source
from evisift_embedder.failures import writing_to
from evisift_embedder.manifest import Manifest, folder_revision
from evisift_embedder.settings import Precision

_log = logging.getLogger(__name__)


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
            return self._make_once(niceness)
        except PreconditionError as error:
            if not self.folder.exists() or Manifest.read(self.folder):
                raise
            raise PreconditionError(
                f"{self.folder} is incomplete or damaged: copy it again. It could not be made anew. {error}",
                reason=error.reason,
            ) from error

    def _make_once(self, niceness: int) -> Manifest:
        if problem := self.missing_tools():
            raise PreconditionError(problem, reason="EXPORT_FAILED")
        with writing_to(self.model_dir):
            self.model_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.folder}.lock"):
                return self._current() or self._make(niceness)

    def _current(self) -> Manifest | None:
        manifest, original = Manifest.read(self.folder), Path(self.source.location)
        # A server may be given the export without the folder that it was made from.
        if manifest and self.source.is_folder and (original / "config.json").is_file():
            return manifest if manifest.revision == folder_revision(original) else None
        return manifest

    def _make(self, niceness: int) -> Manifest:
        _log.info("Exporting %s in %s. This is done once.", self.source.location, self.precision)
        order = {"source": asdict(self.source), "precision": self.precision, "folder": str(self.folder)}
        # In a process of its own, torch's memory is given back and its OpenMP never meets that of FAISS.
        command = [sys.executable, "-P", "-m", "evisift_embedder.export", json.dumps(order), str(niceness)]
        with (
            tempfile.TemporaryFile(dir=self.model_dir) as chatter,
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=chatter) as exporter,
        ):
            assert exporter.stdout
            problem = exporter.stdout.read().decode(errors="replace")
            status = exporter.wait()
            chatter.seek(0)
            _log.debug("The exporter said: %s", chatter.read().decode(errors="replace"))
        if status == 0 and (manifest := Manifest.read(self.folder)):
            return manifest
        raise PreconditionError(
            problem or f"The export of {self.source.location} ended with status {status}, perhaps for lack of memory.",
            reason="EXPORT_FAILED",
        )
