"""Experiments run many models over the same texts, and need not train the same representation for each."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace

from evisift.internal.ports.embedder import Text
from evisift_learner.corpus import Corpus
from evisift_learner.representations.base import Projection
from evisift_learner.settings import LearnerSettings

_KEPT = 4
_recent: OrderedDict[object, Projection] = OrderedDict()
_lock = threading.Lock()


def build_or_reuse(
    build: Callable[[Corpus, LearnerSettings], Projection], corpus: Corpus, settings: LearnerSettings
) -> Projection:
    digest = hashlib.blake2b(b"".join(Text(text).key() for text in corpus.texts())).digest()
    key = (build, digest, settings.word2vec_file, settings.glove_source)
    with _lock:
        projection = _recent.pop(key, None)
    projection = projection or build(corpus, settings)
    with _lock:
        _recent[key] = projection
        while len(_recent) > _KEPT:
            _recent.popitem(last=False)
    # Each session centres its own vectors.
    return replace(projection, records=projection.records.copy())
