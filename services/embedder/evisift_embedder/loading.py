"""An encoder that is loaded on first use, in the background, and tried again later if that fails."""

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError, EvisiftError, PreconditionError
from evisift.internal.session.ports.embedder import EncoderStatus
from evisift_embedder import metrics
from evisift_embedder.checking import require_agreement
from evisift_embedder.encoder import Encoder
from evisift_embedder.exports import Export
from evisift_embedder.failures import cause_of
from evisift_embedder.manifest import Manifest
from evisift_embedder.settings import Device, EmbedderSettings

_log = logging.getLogger(__name__)


class LazyEncoder:
    def __init__(self, name: str, export: Export, device: Device, settings: EmbedderSettings) -> None:
        self._name = name
        self._export = export
        self._device = device
        self._settings = settings
        self._lock = threading.Lock()
        # Its result is None if the attempt failed.
        self._attempt: Future[tuple[Encoder, Manifest] | None] | None = None
        self._retry_at = float("inf")
        self._status = EncoderStatus(name, device, export.precision, revision=export.source.revision)

    def status(self) -> EncoderStatus:
        foreseen = "" if self._export.folder.is_dir() else self._export.missing_tools()
        return replace(self._status, problem=self._status.problem or foreseen)

    def get(self) -> tuple[Encoder, Manifest]:
        with self._lock:
            if self._attempt is None or time.monotonic() >= self._retry_at:
                self._attempt, self._retry_at = Future(), float("inf")
                threading.Thread(target=self._load, args=(self._attempt,), name="loading", daemon=True).start()
            attempt = self._attempt
        try:
            loaded = attempt.result(deadlines.remaining())
        except TimeoutError:
            raise DeadlineError(f"The encoder {self._name} is still loading. Try again shortly.") from None
        if loaded is None:
            raise PreconditionError(
                f"The encoder {self._name} is not available. {self._status.problem}", reason="ENCODER_UNAVAILABLE"
            )
        return loaded

    def _load(self, attempt: Future[tuple[Encoder, Manifest] | None]) -> None:
        loaded = None
        try:
            manifest = self._export.ensure(self._settings.embedding_niceness)
            encoder = Encoder.for_serving(self._export.folder, self._device, self._settings.batch_tokens)
            if self._device == "cuda":
                # The export was checked on a CPU, whose arithmetic is not the GPU's.
                require_agreement(encoder, self._export.folder, manifest.precision)
            loaded = encoder, manifest
            self._status = EncoderStatus(self._name, self._device, manifest.precision, revision=manifest.revision)
            _log.info("The encoder %s runs on %s in %s.", self._name, self._device, manifest.precision)
        except Exception as error:
            expected = isinstance(error, EvisiftError)
            problem = str(error) if expected else f"Loading it failed: {cause_of(error)}."
            self._status = replace(self._status, problem=problem)
            self._retry_at = time.monotonic() + self._settings.encoder_retry_seconds
            _log.warning("The encoder %s is not available. %s", self._name, problem, exc_info=not expected)
        metrics.FAILING.labels(self._name).set(loaded is None)
        attempt.set_result(loaded)
