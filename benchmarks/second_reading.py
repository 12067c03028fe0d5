"""What a team finds, and how much it reads, when people err.

    EVISIFT_TEST_DATA=... python benchmarks/second_reading.py real|modelled|faultless|widened

real        six reviews with each screener's own votes, in both orders, beside single and dual screening
modelled    the 55 reviews, each with one reader's modelled slips
faultless   the 55 reviews: what the second reading costs a reader who never errs
widened     20 pairs of reviews, in which a narrow question is widened after its stop

Every session has the default settings, and is screened through a real gateway to the `calibrated` stop. The prior and
the calibrations have not seen its review. A disagreement costs a third reading, which gives the record its true label.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace

import numpy as np
from left_out_gateway import embedder_process, gateway, real_reviews, start_session
from served import print_table
from stopping import with_typo

from evisift import Decision, RecordState, SecondReading, Session, Vote
from evisift.internal.session.presets import DEFAULT_PRESET, WORDS_PRESET
from evisift_cli.simulation.left_out import LeftOut
from evisift_cli.simulation.slips import Readers
from evisift_cli.simulation.two_readers import votes_in
from evisift_cli.terminal import say
from evisift_embedder.main import local_embedder
from evisift_learner.priors.registry import load_prior

PAIRS, OTHER_RECORDS, OTHER_INCLUDES = 20, 200, 8
WAYS = {
    "one reader, with a second reading": {},
    "one reader alone": {"second_reading": SecondReading.SECOND_READING_NONE},
    "two readers": {"votes_per_record": 2},
}


class Team:
    """Two people on the queue. A record's first reading gets `votes[0]`, and any later one `votes[1]`."""

    def __init__(self, client, review, votes, **settings):
        self.client, self.labels, self.votes, self.readings = client, np.array(review.labels), votes, Counter()
        wanted = Session(question=review.question, criteria=review.criteria, **settings)
        self.session, self._version = start_session(client, wanted, review.records), 0

    def cast(self, reviewer, positions, includes, **fields):
        decisions = Decision.DECISION_EXCLUDE, Decision.DECISION_INCLUDE
        votes = [Vote(record_id=str(at), decision=decisions[bool(includes(at))], **fields) for at in positions]
        self.readings.update(positions)
        if votes:
            self.client.submit_votes(self.session, reviewer, votes)
        return len(votes)

    def take_turns(self):
        """Ten records between them, and later a fiftieth of what they have read. Returns how many they got."""
        count, read = max(5, len(self.readings) // 100), 0
        for reviewer in ("ana", "ben"):
            served = self.client.next_records(self.session, reviewer, count, max_wait=60).candidates
            positions = [int(each.record.record_id) for each in served]
            read += self.cast(reviewer, positions, lambda at: self.votes[at in self.readings][at])
        conflicts = [int(each.record.record_id) for each in self.client.list_conflicts(self.session)]
        return read + self.cast("lead", conflicts, self.labels.__getitem__, adjudicating=True)

    def verdict(self, counted=False):
        while (progress := self.client.get_progress(self.session)).stale or (counted and progress.counting):
            time.sleep(0.05)
        return progress.calibrated

    def screen_to_stop(self):
        is_near = False
        # A countdown takes longer than all the rest, so they ask only once the queue has turned to the gaps.
        while self.take_turns() and not (
            (is_near := is_near or self._was_served_gaps()) and self.verdict().safe_to_stop
        ):
            pass
        self.client.create_stop(self.session, "calibrated")
        included = self.client.list_records(self.session, states=[RecordState.RECORD_STATE_INCLUDED])
        recall = self.labels[[int(each.record.record_id) for each in included]].sum() / self.labels.sum()
        return recall, self.readings.total() / len(self.labels), len(self.readings) / len(self.labels)

    def _was_served_gaps(self):
        votes = list(self.client.list_votes(self.session, since_version=self._version))
        self._version = votes[-1].version
        return any(vote.serving.sampler in ("gap", "second_reading") for vote in votes)


def summary(name, runs):
    recall, readings, first = np.transpose(runs)
    return {
        "": name,
        "mean recall": f"{recall.mean():.1%}",
        "lowest": f"{recall.min():.1%}",
        "runs under 95%": f"{np.count_nonzero(recall < 0.95)} of {len(recall)}",
        "readings a record": f"{readings.mean():.3f}",
        "of them first readings": f"{first.mean():.3f}",
    }


def noted(name, figures):
    say(f"{name}: {', '.join(f'{each:.3f}' for each in figures)}")
    return figures


def real(embedder, preset):
    runs = {name: [] for name in WAYS}
    # None of these is among the reviews that the built-in prior and calibrations come from.
    with gateway(embedder) as client:
        for review in real_reviews("votes"):
            votes = votes_in(review, "vote_1,vote_2")
            for name, settings in WAYS.items():
                # Dual screening reads the same in either order.
                for order in [votes] if "votes_per_record" in settings else [votes, votes[::-1]]:
                    team = Team(client, review, order, preset=preset, **settings)
                    runs[name].append(noted(f"{review.name}, {name}", team.screen_to_stop()))
    print_table([summary(name, each) for name, each in runs.items()])


def without(left_out, preset, *names):
    return load_prior(left_out.prior(*names)), left_out.past_reviews(preset, *names)


def modelled(embedder, preset):
    reviews, runs = real_reviews(), []
    left_out = LeftOut(reviews, local_embedder())
    for number, review in enumerate(reviews):
        with left_out.prepared(review, WORDS_PRESET) as prepared:
            readers = Readers(prepared, review.name)
            # Numbers that the calibration has not used. As in the real votes, no study is missed by both.
            first, second = readers.votes(120 + number), readers.votes(240 + number)
        second |= np.array(review.labels) & ~first
        with gateway(embedder, *without(left_out, preset, review.name)) as client:
            runs.append(noted(review.name, Team(client, review, (first, second), preset=preset).screen_to_stop()))
    print_table([summary("modelled slips", runs)])


def faultless(embedder, preset):
    """The stop reads no history, so one upload of all the true votes shows what it asks for."""
    reviews, shares = real_reviews(), []
    left_out = LeftOut(reviews, local_embedder())
    for review in reviews:
        with gateway(embedder, *without(left_out, preset, review.name)) as client:
            team = Team(client, review, None, preset=preset)
            team.cast("ana", range(len(review.labels)), review.labels.__getitem__)
            shares += noted(review.name, [team.verdict(counted=True).records_to_read_again / len(review.labels)])
    figures = {"mean": np.mean(shares), "median": np.median(shares), "most": np.max(shares)}
    print_table([{"second readings a record": "a reader who never errs"} | {a: f"{b:.3f}" for a, b in figures.items()}])


def widened(embedder, preset):
    reviews, runs, reopened = real_reviews(), [], []
    left_out, generator = LeftOut(reviews, local_embedder()), np.random.default_rng(0)
    large = [each for each in reviews if OTHER_INCLUDES <= sum(each.labels) <= len(each.labels) - OTHER_RECORDS][:PAIRS]
    for narrow, other in zip(large, np.roll(large, PAIRS // 3), strict=True):
        labels = np.array(other.labels)
        taken = np.concatenate(
            [
                generator.choice(np.flatnonzero(labels), OTHER_INCLUDES, replace=False),
                generator.choice(np.flatnonzero(~labels), OTHER_RECORDS - OTHER_INCLUDES, replace=False),
            ]
        )
        pool = replace(narrow, records=[*narrow.records, *(other.records[at] for at in taken)])
        before, after = [*narrow.labels, *[False] * len(taken)], [*narrow.labels, *labels[taken]]
        with gateway(embedder, *without(left_out, preset, narrow.name, other.name)) as client:
            team = Team(client, replace(with_typo(pool), labels=before), (before, before), preset=preset)
            team.screen_to_stop()
            client.update_session(Session(name=team.session, question=narrow.question), wording_only=True)
            verdict = team.verdict(counted=True)
            reopened.append(np.array([verdict.records_to_read, verdict.records_to_read_again]) / len(before))
            wide = {"question": f"{narrow.question} Or: {other.question}"}
            client.update_session(Session(name=team.session, criteria=f"{narrow.criteria}\n{other.criteria}", **wide))
            team.labels, team.votes, earlier = np.array(after), (after, after), team.readings.total() / len(after)
            recall, readings, first = team.screen_to_stop()
            runs.append(noted(f"{narrow.name} and {other.name}", (recall, readings - earlier, first)))
    print_table([summary("after widening", runs)])
    figures = {"median": np.median(reopened, axis=0), "most": np.max(reopened, axis=0)}
    print_table(
        [{"a mended typo": a, "to read": f"{b[0]:.1%}", "to read again": f"{b[1]:.1%}"} for a, b in figures.items()]
    )


def main():
    parts = {part.__name__: part for part in (real, modelled, faultless, widened)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--preset", default=DEFAULT_PRESET)
    options = parser.parse_args()
    with embedder_process() as embedder:
        for part in options.parts:
            parts[part](embedder, options.preset)


if __name__ == "__main__":
    main()
