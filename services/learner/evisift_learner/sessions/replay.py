"""Scores for the stop's replay, which depend on the labels given and on no earlier fit."""

from collections.abc import Callable
from dataclasses import replace

from evisift.internal.runtime.errors import AbortedError, PreconditionError
from evisift.internal.session.ports.learner import NO_VECTORS, VECTORS_COMING, ReplayModel, texts_digest
from evisift.internal.session.presets import WORDS_PRESET
from evisift_learner.classifiers.base import Labels
from evisift_learner.classifiers.ridge import Ridge
from evisift_learner.featurising.rows import Floats
from evisift_learner.sessions.featuriser import Featuriser
from evisift_learner.sessions.snapshot import Snapshot


def can_score(snapshot: Snapshot, model: ReplayModel) -> bool:
    return texts_digest(snapshot.head) == model.texts and (snapshot.has_vectors or model.preset == WORDS_PRESET)


def score(snapshot: Snapshot, model: ReplayModel, labels: Labels, before_step: Callable[[], None]) -> Floats | None:
    head, featuriser = snapshot.head, snapshot.featuriser
    if texts_digest(head) != model.texts or featuriser is None or snapshot.plain_words is None:
        raise AbortedError("The session's records or question changed during the replay. Try again.")
    if model.preset == WORDS_PRESET:
        features = snapshot.plain_words.features()
    elif snapshot.has_vectors and snapshot.features:
        features = snapshot.features
    else:
        raise _without_vectors(featuriser)
    features = replace(features, known=features.known[snapshot.known.outside_pool])
    fitted = Ridge(features, before_step=before_step).fit(labels, head.seed)
    return fitted.predict() if fitted else None


def _without_vectors(featuriser: Featuriser) -> PreconditionError:
    progress = featuriser.progress(in_use=False)
    if featuriser.vectors_failed or progress is None:
        return PreconditionError("The encoder cannot be had.", reason=NO_VECTORS)
    done = f"{progress.done:,} of {progress.total:,} records done"
    message = f"The stop waits for the vectors of the encoder {progress.encoder} ({done}). {progress.problem}"
    return PreconditionError(message.strip(), reason=VECTORS_COMING)
