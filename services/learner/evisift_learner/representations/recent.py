"""Experiments run many models over the same texts, and need not train the same representation for each."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from evisift.internal.runtime.recent import Recent
from evisift.internal.session.ports.embedder import Text
from evisift_learner.featurising.corpus import Corpus
from evisift_learner.representations.base import Projection
from evisift_learner.settings import LearnerSettings

_recent: Recent[Projection] = Recent(4)


def build_or_reuse(
    build: Callable[[Corpus, LearnerSettings], Projection], corpus: Corpus, settings: LearnerSettings
) -> Projection:
    digest = hashlib.blake2b(b"".join(Text(text).key() for text in corpus.texts())).digest()
    key = (build, digest, settings.word2vec_file, settings.glove_source)
    _recent.put(key, projection := _recent.get(key) or build(corpus, settings))
    # Each session centres its own vectors.
    return replace(projection, records=projection.records.copy())
