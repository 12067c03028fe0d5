"""A learner over one made-up session in memory, and an embedder whose faults a test can set."""

import random
import threading
import zlib
from dataclasses import replace

import numpy as np

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.labels import State
from evisift.internal.session.memory import MemorySessions
from evisift.internal.session.ports.embedder import EncoderStatus
from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.session.presets import ModelChoice
from evisift.internal.session.records import Record
from evisift_learner.learner import Learner
from evisift_learner.settings import LearnerSettings
from tests.support.labelled_files import FILLER, OFF_TOPIC, ON_TOPIC, QUESTION


def made_up_records(count, seed=0):
    """Every fifth is relevant, from the first."""
    generator, records = random.Random(seed), []
    for position in range(count):
        topic = OFF_TOPIC if position % 5 else ON_TOPIC
        abstract = generator.choices(topic, k=generator.randint(4, 9)) + generator.choices(FILLER, k=8)
        records.append(Record(f"r{position}", " ".join(generator.sample(topic, 2)), " ".join(abstract)))
    return records


class EditableSessions(MemorySessions):
    """Allows the edits that the store allows, and counts the texts that are read."""

    texts_read = 0

    def edit(self, session, **changes):
        held = self._find(session)
        held.head = replace(held.head, version=held.head.version + 1, **changes)
        return held.head.version

    def edit_text(self, session, position, title, abstract=""):
        held = self._find(session)
        held.texts[position] = (held.head.version + 1, RecordText(position, title, abstract, ()))
        return self.edit(session, text_version=held.head.version + 1)

    def remove(self, session, positions):
        """As undoing their import does."""
        held, version = self._find(session), self.set_states(session, dict.fromkeys(positions, State.REMOVED))
        for position in positions:
            held.texts[position] = version, RecordText(position, "", "", ())
        held.head = replace(held.head, text_version=version, removed_count=held.head.removed_count + len(positions))
        for name, scores in held.scores.items():
            held.scores[name] = {position: scores[position] for position in scores.keys() - set(positions)}
            held.sources[name] = held.sources[name]._replace(version=version)
            held.head = replace(held.head, scores_version=version)
        return version

    def delete(self, session):
        del self._sessions[session]

    def texts(self, session, since_version, record_count):
        for text in super().texts(session, since_version, record_count):
            self.texts_read += 1
            yield text


class NoEncoders:
    """In place of an embedder, for tests that screen on words."""

    def describe(self):
        return [EncoderStatus("minilm"), EncoderStatus("bert")]

    def forget(self, *whose):
        pass

    def missing(self, *arguments):
        raise PreconditionError("There is no embedder.")

    embed = lookup = neighbours = missing


class Screening:
    def __init__(
        self, model="tfidf/ridge/relevance", records=None, *, question=QUESTION, criteria="", seed=0, embedder=None,
        wait=True, on_progress=None, beside=None, name="sessions/a", **settings,
    ):  # fmt: skip
        """With `beside`, it is another session of that screening's learner."""
        self.name, self.embedder = name, embedder or NoEncoders()
        self.sessions = beside.sessions if beside else EditableSessions()
        self.learner = beside.learner if beside else self.new_learner(wait, on_progress, **settings)
        model = ModelChoice(*model.split("/")) if isinstance(model, str) else model
        self.sessions.create(name, question, model, criteria=criteria, seed=seed)
        self.sessions.add_records(name, made_up_records(60) if records is None else records)

    def new_learner(self, wait=True, on_progress=None, **settings):
        return Learner(
            self.sessions, self.embedder, LearnerSettings(**settings), wait_for_vectors=wait, on_progress=on_progress
        )

    @property
    def version(self):
        return self.sessions.changes(self.name, 2**31).head.version

    def set(self, states):
        self.sessions.set_states(self.name, states)
        return self

    def vote(self, positions):
        return self.set({position: State.EXCLUDED if position % 5 else State.INCLUDED for position in positions})

    def scores(self):
        return self.learner.score(self.name, self.version)

    def from_scratch(self):
        return self.new_learner().score(self.name, self.version)

    def predicted(self, from_scratch=False):
        """The classifier's own scores, before the prior is blended in. None while it has nothing to learn from."""
        learner = self.new_learner() if from_scratch else self.learner
        return learner._sessions.at_least(self.name, self.version).fit.relevance


class WordEmbedder:
    """A text's vector is the sum of its words' random ones. It raises `failure` if set, and waits for `running`."""

    def __init__(self):
        self.cache, self.embedded, self.failure = {}, [], None
        self.running = threading.Event()
        self.running.set()

    def describe(self):
        self._fail_if_set()
        return [EncoderStatus("minilm"), EncoderStatus("toy")]

    def missing(self, job, keys):
        self._fail_if_set()
        return [index for index, key in enumerate(keys) if key not in self.cache]

    def lookup(self, job, keys):
        return np.array([self.cache[key] for key in keys])

    def embed(self, job, texts):
        self.running.wait()
        self._fail_if_set()
        for text in texts:
            self.embedded.append(text.first)
            generators = [np.random.default_rng(zlib.crc32(word.encode())) for word in text.first.split()]
            self.cache[text.key()] = sum(generator.standard_normal(24, np.float32) for generator in generators)
        return self.lookup(job, [text.key() for text in texts])

    def _fail_if_set(self):
        if self.failure:
            raise self.failure
