"""Made-up sessions for the ranker, and ways to change or hinder what it reads."""

import threading
from dataclasses import replace

from evisift.internal.runtime import deadlines
from evisift.internal.runtime.errors import DeadlineError
from evisift.internal.session.memory import MemorySessions
from evisift.internal.session.ports.sessions import RecordText
from evisift.internal.session.presets import choose_model
from evisift.internal.session.records import Record

SESSION = "sessions/1"
QUESTION = "zinc lozenges for colds"
TITLES = [
    "Casting a broken tibia",
    "Zinc in the soil",
    "Insulin and the retina",
    "Zinc lozenges shorten colds",
    "Casting a broken wrist",
    "Insulin pumps in children",
    "Colds in winter",
    "Dialysis at home",
]


def start_session(sessions, titles=TITLES, name=SESSION, question=QUESTION, **model):
    """Returns the session's version."""
    sessions.create(name, question, choose_model("words", **{"prior": "none", **model}))
    return sessions.add_records(name, [Record(str(index), title) for index, title in enumerate(titles)])


class EditableSessions(MemorySessions):
    """Allows the edits that the store allows. While `open` is clear, reading texts blocks."""

    def __init__(self):
        super().__init__()
        self.open = threading.Event()
        self.open.set()
        self.texts_read = 0

    def edit(self, session, **changes):
        held = self._find(session)
        held.head = replace(held.head, version=held.head.version + 1, **changes)
        return held.head.version

    def retitle(self, session, position, title):
        held = self._find(session)
        held.texts[position] = held.head.version + 1, RecordText(position, title, "", ())
        return self.edit(session, text_version=held.head.version + 1)

    def delete(self, session):
        del self._sessions[session]

    def texts(self, session, since_version, record_count):
        self.open.wait()
        for text in super().texts(session, since_version, record_count):
            self.texts_read += 1
            yield text


class Hindered:
    """A real learner that can be made to fail, to be late, or to have its scores altered."""

    def __init__(self, learner):
        self._learner = learner
        self.error = None
        self.late = False
        self.alter = lambda scores: scores
        self.forget, self.score_drawn = learner.forget, learner.score_drawn

    def score(self, session, min_version):
        if self.late:
            threading.Event().wait(deadlines.remaining())
            raise DeadlineError("late")
        if self.error:
            raise self.error
        return self.alter(self._learner.score(session, min_version))
