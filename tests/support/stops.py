"""A made-up review that is hard enough to stop in, and short ways to reach and check a stop."""

import json
import random
from typing import NamedTuple

from evisift import Record, Vote
from evisift_cli.commands import verify as verify_command
from tests.support.labelled_files import FILLER, OFF_TOPIC, ON_TOPIC, QUESTION, invoke
from tests.support.screening import EXCLUDE, INCLUDE, new_session, screen

RULES = "strict", "calibrated"
# Model-written.
FOREIGN = {
    "de": "Zinktabletten bei Erkältung. Wir untersuchten, ob Zink die Dauer einer Erkältung bei Erwachsenen verkürzt.",
    "es": "Pastillas de cinc para el resfriado. Estudiamos si el cinc acorta la duración del resfriado en los adultos.",
    "pl": "Pastylki z cynkiem na przeziębienie. Zbadaliśmy, czy cynk skraca czas trwania przeziębienia u dorosłych.",
    "ru": "Пастилки с цинком при простуде. Мы изучили, сокращает ли цинк продолжительность простуды у взрослых.",
    "zh": "锌含片治疗感冒。我们研究了锌能否缩短成年人感冒的持续时间。",
}


class Review(NamedTuple):
    about: dict
    records: list
    relevant: set

    @property
    def ids(self):
        return [record.record_id for record in self.records]

    def is_relevant(self, record_id):
        return record_id in self.relevant

    def start(self, client, **settings):
        return new_session(client, self.records, **{**self.about, "preset": "words", **settings})

    def cast(self, client, session, record_ids, reviewer="ana", **fields):
        """True votes."""
        votes = [Vote(record_id=each, decision=self.decision(each), **fields) for each in record_ids]
        if votes:
            client.submit_votes(session, reviewer, votes)

    def decision(self, record_id):
        return INCLUDE if record_id in self.relevant else EXCLUDE

    def recall(self, record_ids):
        return len(self.relevant.intersection(record_ids)) / len(self.relevant)


def noisy_review(size=400, relevant=50, seed=0):
    """Relevant records use the question's words more often than the rest do, and some hardly at all."""
    generator = random.Random(seed)
    chosen = {f"r{n}" for n in generator.sample(range(size), relevant)}

    def topic(record_id, count):
        share = 0.55 if record_id in chosen else 0.12
        return [generator.choice(ON_TOPIC if generator.random() < share else OFF_TOPIC) for _ in range(count)]

    records = [
        Record(
            record_id=each,
            title="A study of {} and {}".format(*topic(each, 2)),
            abstract=f"We looked at the {', '.join(topic(each, 10))} of these {' '.join(generator.sample(FILLER, 4))}.",
        )
        for each in (f"r{n}" for n in range(size))
    ]
    return Review({"question": QUESTION}, records, chosen)


def settled_progress(client, session):
    """Once the verdicts and their countdown are both up to date."""
    return next(each for each in client.watch_progress(session) if not each.stale and not each.counting)


def is_safe(client, session, rule="calibrated"):
    return getattr(settled_progress(client, session), rule).safe_to_stop


def to_read(client, session, rule="calibrated"):
    listed = client.list_records_to_read(session, rule)
    assert not listed.stale
    return [*listed.record_ids]


def screen_to_stop(client, session, is_relevant, rule="calibrated", reviewer="ana", batch=10):
    return screen(client, session, reviewer, is_relevant, batch=batch, until=lambda _: is_safe(client, session, rule))


def finish(client, session, is_relevant, rule="calibrated", page=20):
    """Settle what stands in the way, as a platform with its own queue would. Returns the ids read."""
    read = []
    while ids := to_read(client, session, rule)[:page]:
        votes = [
            Vote(record_id=each, decision=INCLUDE if is_relevant(each) else EXCLUDE, adjudicating=True) for each in ids
        ]
        client.submit_votes(session, "lead", votes)
        read += ids
    return read


def verify(client, session, folder):
    """Whether each stop of the session's archive holds."""
    client.export_session(session, folder / "archive.gz", with_prior=True)
    exit_code = 0 if any(client.list_stops(session)) else 1
    return [stop["holds"] for stop in verified(folder / "archive.gz", exit_code)]


def verified(archive, exit_code):
    return json.loads(invoke(verify_command.command, archive, "--json", exit_code=exit_code).stdout)["stops"]
