"""examples/mirror.py, run as a platform would run it."""

import sqlite3
import subprocess
import sys
from pathlib import Path

from tests.support import processes
from tests.support.gateway import RunningGateway
from tests.support.screening import SKIP, vote
from tests.support.stops import noisy_review, verify

MIRROR = Path(__file__).resolve().parents[2] / "examples/mirror.py"
SESSION = "sessions/review-7"


class Platform:
    def __init__(self, file, review):
        self.review, self.database = review, sqlite3.connect(file, isolation_level=None)
        self.database.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
            CREATE TABLE reviews(id, question); CREATE TABLE papers(id, title, abstract);
            CREATE TABLE votes(id INTEGER PRIMARY KEY, paper, reviewer, decision, time);"""
        )
        self.database.execute("INSERT INTO reviews VALUES ('review-7', ?)", [review.about["question"]])
        papers = [(record.record_id, record.title, record.abstract) for record in review.records]
        self.database.executemany("INSERT INTO papers VALUES (?, ?, ?)", papers)

    def vote(self, reviewer, papers, decision=None):
        rows = [
            (each, reviewer, decision or ("include" if self.review.is_relevant(each) else "exclude")) for each in papers
        ]
        self.database.executemany("INSERT INTO votes VALUES (NULL, ?, ?, ?, '2021-03-04T05:06:07+01:00')", rows)

    def log(self):
        return self.database.execute("SELECT paper, reviewer FROM votes ORDER BY id").fetchall()


def test_a_half_done_dual_review_survives_crashes_and_reaches_a_stop(tmp_path):
    review = noisy_review(2000, 120)
    platform = Platform(tmp_path / "platform.db", review)
    platform.vote("ana", review.ids[:1000])
    platform.vote("ben", review.ids[:900])
    platform.vote("ben", review.ids[:5], "maybe")
    platform.vote("lead", review.ids[:3])
    with RunningGateway(f"sqlite:///{tmp_path / 'evisift.db'}") as gateway, gateway.client() as client:
        command = sys.executable, MIRROR, tmp_path / "platform.db", gateway.address
        with subprocess.Popen(command) as dying:
            processes.eventually(lambda: any(each.record_count for each in client.list_sessions()))
            dying.kill()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as surviving:
            processes.eventually(lambda: client.get_session(SESSION).vote_count)
            gateway.restart()
            said = surviving.stdout.read()
        # Entries that the platform's own log lacks must not make it skip any of its votes.
        vote(client, SESSION, "trainee", "r1999", SKIP)
        client.withdraw_votes(SESSION, "trainee")
        platform.database.execute("UPDATE papers SET title = 'A corrected title' WHERE id = 'r1'")
        for _ in range(30):
            if said.startswith("stop:"):
                break
            for reviewer in ("ana", "ben"):
                platform.vote(reviewer, said.split()[1:])
            said = processes.run(*command).stdout

        assert "rejected the hypothesis" in said
        assert processes.run(*command).stdout == said
        votes, prisma = [*client.list_votes(SESSION)], client.get_report(SESSION).prisma
        votes = [each for each in votes if each.reviewer != "trainee"]
        assert [(each.record_id, each.reviewer) for each in votes] == platform.log()
        assert {each.cast_time.ToJsonString() for each in votes} == {"2021-03-04T04:06:07Z"}
        assert next(client.list_records(SESSION, record_ids="r1")).record.title == "A corrected title"
        assert prisma.identified_by_source == {"Our search": 2000}
        assert prisma.ineligible_by_automation == prisma.unread > 0
        assert prisma.included >= 0.95 * len(review.relevant)
        assert verify(client, SESSION, tmp_path) == [True]


def test_it_is_under_60_lines():
    assert len(MIRROR.read_text().splitlines()) < 60
