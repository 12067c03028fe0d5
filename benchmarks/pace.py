"""Whether the share read at the stop depends on how quickly a team reads, or on how busy the machine is.

    EVISIFT_TEST_DATA=... python benchmarks/pace.py [--all] [--teams NAME,NAME]

Each review is screened through a real gateway to the `calibrated` stop, with a prior and a calibration that have not
seen it, and beside that by `simulate`. Nobody errs, and only first readings are counted.
For a busy machine, run it beside another benchmark.
"""

import argparse
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from left_out_gateway import embedder_process, gateway, real_reviews, start_session
from served import print_table

from evisift import Decision, Session, Vote
from evisift.internal.session.presets import DEFAULT_PRESET, choose_model
from evisift_cli.local import LocalEngine
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.whole_pool import BATCH, screen
from evisift_cli.terminal import say
from evisift_embedder.main import local_embedder
from evisift_learner.priors.registry import load_prior

RULE = "calibrated"
FEWEST_RECORDS, REVIEW_COUNT = 250, 15
# Far quicker than a person reads, and still long enough for the services to fall idle.
PAUSE_SECONDS = 0.5


class Team:
    def __init__(self, client, review, preset):
        self.client, self.labels, self.read = client, review.labels, set()
        settings = Session(question=review.question, criteria=review.criteria, preset=preset, deduplicate=False)
        self.session, self.stopped = start_session(client, settings, review.records), threading.Event()

    def vote(self, reviewer, ids):
        decisions = Decision.DECISION_EXCLUDE, Decision.DECISION_INCLUDE
        votes = [Vote(record_id=each, decision=decisions[self.labels[int(each)]]) for each in ids]
        self.read.update(ids)
        if votes:
            self.client.submit_votes(self.session, reviewer, votes)

    def verdict(self):
        verdict = getattr(self.client.get_progress(self.session), RULE)
        if verdict.safe_to_stop:
            self.stopped.set()
        return verdict

    def follow_next_records(self, reviewer="ana", count=1, pause=0.0):
        while self.verdict() and not self.stopped.is_set():
            served = self.client.next_records(self.session, reviewer, count).candidates
            time.sleep(pause)
            self.vote(reviewer, [each.record.record_id for each in served])

    def ten_at_once(self):
        with ThreadPoolExecutor(10) as reviewers:
            list(reviewers.map(self.follow_next_records, map(str, range(10))))

    def own_queue(self):
        """It follows the ranking, watches the countdown, and turns to the list once that is short."""
        while not (verdict := self.verdict()).safe_to_stop:
            if verdict.records_to_read <= max(BATCH, len(self.read) // 5):
                listed = self.client.list_records_to_read(self.session, RULE)
                self.vote("ana", listed.record_ids[:BATCH])
                self.vote("ben", listed.record_ids_to_read_again[:BATCH])
            else:
                self.vote("ana", self.client.list_ranked_ids(self.session).record_ids[:BATCH])


TEAMS = {
    "no-pause": partial(Team.follow_next_records, count=BATCH),
    "one-paced": partial(Team.follow_next_records, pause=PAUSE_SECONDS),
    "ten-at-once": Team.ten_at_once,
    "own-queue": Team.own_queue,
}


def simulated(review, preset, prior, past):
    engine = LocalEngine(fall_back=False, prior=prior, past=past)
    with engine.session(review.records, review.question, choose_model(preset), criteria=review.criteria) as session:
        run = screen(session, review.labels, until=RULE)
    return run.order[: run.stopped_at[RULE]]


def through_gateway(embedder, preset, way, review, prior, past):
    with gateway(embedder, prior, past) as client:
        way(team := Team(client, review, preset))
    return list(map(int, team.read))


def figures(name, reviews, read, beside):
    shares, simulates = (
        np.array([len(each) / len(review.labels) for review, each in zip(reviews, runs, strict=True)])
        for runs in (read, beside)
    )
    recalls = np.array([np.sum(np.take(a.labels, b)) / sum(a.labels) for a, b in zip(reviews, read, strict=True)])
    return {
        "team": name,
        "read at the stop": f"{shares.mean():.1%}",
        "points over simulate: mean": f"{100 * (shares - simulates).mean():+.1f}",
        "most": f"{100 * (shares - simulates).max():+.1f}",
        "under 95%": f"{np.count_nonzero(recalls < 0.95)} of {len(recalls)}",
        "lowest recall": f"{recalls.min():.1%}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--all", action="store_true", help=f"all 55, not the {REVIEW_COUNT} from {FEWEST_RECORDS} up")
    parser.add_argument("--teams", default=",".join(TEAMS))
    parser.add_argument("--preset", default=DEFAULT_PRESET)
    options, reviews = parser.parse_args(), real_reviews()
    left_out = LeftOut(reviews, local_embedder())
    if not options.all:
        reviews = [review for review in reviews if len(review.records) >= FEWEST_RECORDS][:REVIEW_COUNT]
    priors = [load_prior(left_out.prior(review.name)) for review in reviews]
    pasts = [left_out.past_reviews(options.preset, review.name) for review in reviews]
    beside = list(map(simulated, reviews, [options.preset] * len(reviews), priors, pasts))
    rows = [figures("simulate", reviews, beside, beside)]
    with embedder_process() as embedder:
        for name in options.teams.split(","):
            # A paced reviewer leaves the machine nearly idle, so those reviews run side by side.
            with ThreadPoolExecutor(REVIEW_COUNT if name == "one-paced" else 1) as runs:
                run = partial(through_gateway, embedder, options.preset, TEAMS[name])
                rows.append(figures(name, reviews, list(runs.map(run, reviews, priors, pasts)), beside))
            say(str(rows[-1]))
    print_table(rows)


if __name__ == "__main__":
    main()
