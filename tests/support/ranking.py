"""Made-up sessions for the ranker."""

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
