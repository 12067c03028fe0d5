"""The models that this learner can run."""

from collections.abc import Sequence
from dataclasses import replace

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import EvisiftError, InvalidInputError, unknown_name
from evisift.internal.session.ports.embedder import Embedder, EncoderStatus
from evisift.internal.session.presets import PRESETS
from evisift.v1 import resources_pb2 as resources
from evisift_learner.classifiers import CLASSIFIERS
from evisift_learner.representations import REPRESENTATIONS, WORDS, representation_named
from evisift_learner.samplers import SAMPLERS
from evisift_learner.settings import LearnerSettings

_DESCRIBE_SECONDS = 2.0


class Catalog:
    def __init__(self, embedder: Embedder, settings: LearnerSettings) -> None:
        self._embedder = embedder
        self._settings = settings
        # Until the embedder has answered, the presets' encoders are taken on trust, so that screening can start.
        named = (representation_named(preset.model.representation).encoder for preset in PRESETS.values())
        self._last_heard: Sequence[EncoderStatus] = [EncoderStatus(name) for name in dict.fromkeys(named) if name]

    def describe(self) -> resources.Catalog:
        encoders = self._encoders()
        representations = [name for name in REPRESENTATIONS if not self._unset_setting(name)]
        encoded = (name for encoder in encoders for name in (f"{WORDS}+{encoder.name}", encoder.name))
        representations += [name for name in encoded if name not in REPRESENTATIONS]
        return resources.Catalog(
            presets=[resources.Preset(name=name, description=preset.description) for name, preset in PRESETS.items()],
            representations=representations,
            classifiers=list(CLASSIFIERS),
            samplers=list(SAMPLERS),
            encoders=[
                resources.Encoder(name=each.name, device=each.device, precision=each.precision, problem=each.problem)
                for each in encoders
            ],
        )

    def check(self, representation: str, classifier: str, sampler: str) -> None:
        if representation not in REPRESENTATIONS and representation not in (known := self.describe().representations):
            raise unknown_name("representation", representation, list(known))
        if setting := self._unset_setting(representation):
            raise InvalidInputError(
                f"The representation {representation!r} is offered only where EVISIFT_{setting.upper()} is set.",
                field="representation",
            )
        check_parts(representation, classifier, sampler)

    def encoder_revision(self, encoder: str) -> str:
        statuses = self._encoders() if encoder else ()
        return next((f"{encoder}@{status.revision}" for status in statuses if status.name == encoder), "")

    def _unset_setting(self, representation: str) -> str:
        setting = representation_named(representation).needs_setting
        return setting if setting and not getattr(self._settings, setting) else ""

    def _encoders(self) -> Sequence[EncoderStatus]:
        try:
            with deadlines.within(deadlines.at_most(_DESCRIBE_SECONDS, share=0.5)):
                self._last_heard = self._embedder.describe()
        except EvisiftError as error:
            return [replace(encoder, problem=str(error)) for encoder in self._last_heard]
        return self._last_heard


def check_parts(representation: str, classifier: str, sampler: str) -> None:
    """What holds whatever the operator has configured."""
    if classifier not in CLASSIFIERS:
        raise unknown_name("classifier", classifier, list(CLASSIFIERS))
    if sampler not in SAMPLERS:
        raise unknown_name("sampler", sampler, list(SAMPLERS))
    if CLASSIFIERS[classifier].words_only and representation != WORDS:
        raise InvalidInputError(
            f"The classifier {classifier!r} counts words, so it needs the representation {WORDS!r}.",
            field="representation",
        )
    if SAMPLERS[sampler].needs_boundary and not CLASSIFIERS[classifier].has_boundary:
        others = ", ".join(name for name, other in SAMPLERS.items() if not other.needs_boundary)
        raise InvalidInputError(
            f"The classifier {classifier!r} only ranks, and has no boundary to be uncertain about. "
            f"Choose one of the samplers: {others}.",
            field="sampler",
        )
