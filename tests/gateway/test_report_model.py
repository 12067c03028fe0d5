"""Over untidy histories, every figure of PRISMA and of the methods text equals a count that is kept here."""

import random
import re
from collections import Counter, defaultdict
from itertools import combinations

import pytest
from google.protobuf.json_format import MessageToDict
from sklearn.metrics import cohen_kappa_score

from evisift import OutsideScore, Record, Session
from tests.support.screening import EXCLUDE, INCLUDE, MAYBE, RETRACT, SKIP, new_session, vote

PEOPLE, SOURCES, REASONS = ["ana", "ben", "cy"], ["Embase", "PubMed", "Scopus"], ["design", "mice", "setting"]
LABELS = {INCLUDE: "included", EXCLUDE: "excluded"}


class Paper:
    def __init__(self, record):
        self.record, self.original, self.withdrawn = record, None, False
        # Each person's standing vote as (decision, reasons), in the order cast.
        self.votes, self.adjudication, self.machine = {}, None, None
        self.blind, self.from_file = {}, set()
        # By name, the criteria of their reading, and of an exclusion that they gave up on a second look.
        self.read_under, self.gave_up_under, self.disputers = {}, {}, set()

    def said(self):
        return self.judged() | ({"lead": self.adjudication[0]} if self.adjudication else {})

    def readings(self, criteria):
        now = [name for name in self.said() if self.read_under[name] == criteria]
        return now + [name for name, under in self.gave_up_under.items() if under == criteria]

    def was_excluded(self, criteria):
        standing = (self.read_under[name] for name, decision in self.said().items() if decision == EXCLUDE)
        return criteria in (*standing, *self.gave_up_under.values())

    def read(self, name, decision, criteria):
        """Call it before the vote is kept. Returns whether it disputes an adjudication under earlier criteria."""
        others = [said for other, said in self.judged().items() if other != name]
        before, is_doubtful = self.said().get(name), self.state(1) == "excluded" and not self.readings(criteria)
        disputes = bool(self.adjudication) and is_doubtful and decision in (INCLUDE, MAYBE)
        if decision == before and not disputes:
            return False
        if decision == RETRACT:
            self.gave_up_under.pop(name, None)
        elif before == EXCLUDE and (disputes or {INCLUDE, MAYBE}.intersection(others)):
            self.gave_up_under[name] = self.read_under[name]
        self.read_under[name] = criteria
        self.disputers = self.disputers | {name} if disputes else self.disputers - {name}
        return disputes

    def judged(self):
        return {name: decision for name, (decision, _) in self.votes.items() if decision != SKIP}

    def is_assisted(self, needed):
        return bool(self.machine) and not self.adjudication and 0 < len(self.judged()) < needed

    def state(self, needed):
        if self.withdrawn or self.original:
            return "withdrawn" if self.withdrawn else "duplicate"
        if self.adjudication:
            return "unsettled" if self.disputers else LABELS[self.adjudication[0]]
        said = [*self.judged().values(), *[self.machine] * self.is_assisted(needed)]
        if len(said) < needed:
            return "unsettled" if self.votes else "unread"
        return LABELS.get(said[0], "unsettled") if len(set(said)) == 1 else "unsettled"

    def reasons(self):
        said = [*[self.adjudication] * bool(self.adjudication), *self.votes.values()]
        return [reason for decision, reasons in said if decision == EXCLUDE for reason in reasons]


class History:
    def __init__(self, client, seed, folder):
        self.client, self.random, self.folder = client, random.Random(seed), folder
        self.needed = 1 + seed % 2
        self.session = new_session(client, votes_per_record=self.needed, preset="words", seed=seed)
        self.papers, self.searches, self.known, self.scored, self.pilot = {}, [], set(), set(), None
        self.changes, self.has_begun, self.stop, self.criteria = [], False, None, 0

    def state(self, key):
        return self.papers[key].state(self.needed)

    def pool(self):
        return [key for key in self.papers if self.state(key) not in ("withdrawn", "duplicate")]

    def new_records(self, count):
        keys = [f"r{len(self.papers) + n}" for n in range(count)]
        return [
            Record(record_id=key, title=f"Study {key}", abstract=self.random.choice(["", "Falls."])) for key in keys
        ]

    def search(self):
        new, old = self.new_records(6), self.random.sample([*self.papers], min(2, len(self.papers)))
        source, day = self.random.choice(SOURCES), f"2020-01-{len(self.searches) + 1:02}"
        self.client.add_records(
            self.session, [*new, *(self.papers[key].record for key in old)], source=source, search_date=day
        )
        self.papers |= {record.record_id: Paper(record) for record in new}
        self.searches += [(source, len(new) + len(old))]

    def decided_file(self):
        new, path = self.new_records(2), self.folder / f"{len(self.searches)}.csv"
        path.write_text("id,title,abstract,label\n" + "".join(f"{r.record_id},{r.title},{r.abstract},0\n" for r in new))
        answer = self.client.import_file(self.session, path, source="Scopus", search_date="2019-01-01", reviewer="ana")
        self.has_begun = True
        if self.random.random() < 0.3:
            self.client.delete_import(answer.import_name)
            return
        self.searches += [("Scopus", 2)]
        for record in new:
            self.papers[record.record_id] = paper = Paper(record)
            paper.votes, paper.blind, paper.from_file = {"ana": (EXCLUDE, [])}, {"ana": EXCLUDE}, {"ana"}
            paper.read_under["ana"] = self.criteria

    def cast(self):
        paper, name = self.papers[self.random.choice(self.pool())], self.random.choice(PEOPLE)
        decision = self.random.choice([INCLUDE, EXCLUDE, EXCLUDE, EXCLUDE, MAYBE, SKIP, RETRACT])
        reasons = self.random.sample(REASONS, self.random.randrange(3))
        vote(self.client, self.session, name, paper.record.record_id, decision, reasons=reasons)
        self.has_begun = True
        disputes = paper.read(name, decision, self.criteria)
        paper.votes.pop(name, None)
        paper.from_file.discard(name)
        if decision != RETRACT:
            paper.votes[name] = decision, reasons
        in_conflict = len(paper.blind) > 1 and set(paper.blind.values()) not in ({INCLUDE}, {EXCLUDE})
        if not disputes and (name not in paper.blind or not (in_conflict or paper.adjudication)):
            paper.blind.pop(name, None)
            if decision not in (SKIP, RETRACT):
                paper.blind[name] = decision

    def adjudicate(self, key=None):
        paper = self.papers[key or self.random.choice(self.pool())]
        decision = self.random.choice([INCLUDE, EXCLUDE])
        reasons = self.random.sample(REASONS, self.random.randrange(3))
        paper.read("lead", decision, self.criteria)
        paper.adjudication, paper.disputers = (decision, reasons), set()
        vote(self.client, self.session, "lead", paper.record.record_id, decision, reasons=reasons, adjudicating=True)
        self.has_begun = True

    def machine(self):
        paper = self.papers[self.random.choice(self.pool())]
        paper.machine = self.random.choice([INCLUDE, EXCLUDE])
        vote(self.client, self.session, "robot", paper.record.record_id, paper.machine, machine=True)

    def group_or_withdraw(self):
        originals = {paper.original for paper in self.papers.values()}
        key = self.random.choice(self.pool())
        paper, earlier = self.papers[key], [each for each in self.pool() if int(each[1:]) < int(key[1:])]
        if key in originals or len(self.pool()) < 4:
            return
        if earlier and self.state(key) == "unread" and not paper.record.abstract:
            paper.original = self.random.choice(earlier)
            self.client.set_duplicate(self.session, key, paper.original)
        else:
            paper.withdrawn = True
            self.client.withdraw_records(self.session, [key])

    def know(self):
        title = self.random.choice([f"Study r{self.random.randrange(6)}", "Never found"])
        self.client.add_records(self.session, [Record(record_id=title, title=title)], known_studies=True)
        self.known.add(title)

    def score(self):
        self.scored.add(key := self.random.choice([*self.papers]))
        self.client.submit_scores(self.session, "judge", [OutsideScore(record_id=key, score=1)])

    def change_criteria(self):
        wording_only = self.random.random() < 0.5
        changed = Session(name=self.session, criteria=f"Trials of {self.random.random()} weeks")
        self.client.update_session(changed, wording_only=wording_only)
        self.criteria += not wording_only
        self.changes += [not wording_only] * self.has_begun

    def live(self, steps):
        events = [self.cast] * 16 + [self.adjudicate, self.machine, self.group_or_withdraw] * 2
        for _ in range(steps):
            self.random.choice([*events, self.search, self.decided_file, self.know, self.score])()

    def draw_pilot(self):
        self.pilot = [*self.client.create_sample(self.session, 3, pilot=True).record_ids]

    def finish_and_stop(self):
        for key in self.pool():
            if self.state(key) not in LABELS.values():
                self.adjudicate(key)
        self.stop = self.client.create_stop(self.session, "strict")
        self.at_stop, self.searches_at_stop = {key: self.state(key) for key in self.papers}, len(self.searches)

    def prisma(self, keys, searches):
        states, sources = Counter(map(self.state, keys)), Counter()
        for source, count in searches:
            sources[source] += count
        reasons = [self.papers[key].reasons() for key in keys if self.state(key) == "excluded"]
        labelled = [self.papers[key] for key in keys if self.state(key) in LABELS.values()]
        return {
            "identified": sources.total(),
            "identified_by_source": sources,
            "duplicates_removed": sources.total() - len(keys) + states["duplicate"],
            "screened": len(labelled),
            **{name: states[name] for name in ("withdrawn", "excluded", "included", "unsettled", "unread")},
            "machine_assisted": sum(paper.is_assisted(self.needed) for paper in labelled),
            "primary_reasons": Counter([*given, ""][0] for given in reasons),
            "exclusion_reasons": Counter(reason for given in reasons for reason in set(given)),
        }

    def agreement(self, keys):
        """The figures of the sentence on it."""
        present = {name for key in self.pool() for name in self.papers[key].votes}
        blind = [{name: said for name, said in self.papers[key].blind.items() if name in present} for key in keys]
        blind, pairs = [each for each in blind if len(each) > 1], defaultdict(list)
        for each in blind:
            for one, other in combinations(sorted(each), 2):
                pairs[one, other].append((each[one], each[other]))
        varied = [votes for votes in pairs.values() if len({said for pair in votes for said in pair}) > 1]
        kappas = [cohen_kappa_score(*zip(*votes, strict=True)) for votes in varied]
        spread = [min(kappas), max(kappas), len(kappas)] if len(kappas) > 1 else kappas
        return [sum(len(set(each.values())) == 1 for each in blind), len(blind), *spread] * bool(blind)


def as_counts(message):
    return MessageToDict(message, preserving_proto_field_name=True)


def expected_figures(history, boxes):
    """For words that only one sentence has, its figures in order. No figures means no such sentence."""
    papers, pool = history.papers, history.pool()
    labelled = [papers[key] for key in pool if history.state(key) in LABELS.values()]
    readers = {key: {*papers[key].judged(), *["lead"] * bool(papers[key].adjudication)} for key in pool}
    several = sum(len(readers[paper.record.record_id]) > 1 for paper in labelled)
    piloted = {papers[key].original or key for key in history.pilot or ()}.intersection(pool)
    reasons = boxes["primary_reasons"]
    now = history.criteria
    again = [paper for paper in labelled if paper.was_excluded(now) and len(paper.readings(now)) > 1]
    by_another = sum(len(set(paper.readings(now))) > 1 for paper in again)
    overturned = sum(paper.state(1) == "included" for paper in again)
    bare = sum(history.state(key) == "unread" and not papers[key].record.abstract for key in pool)
    filed, adjudicated = (
        sum(len(papers[key].from_file) for key in pool),
        sum(bool(paper.adjudication) for paper in labelled),
    )
    return {
        "The searches identified": [
            boxes["identified"],
            *(count for _, count in sorted(boxes["identified_by_source"].items())),
        ],
        "as duplicates": [boxes["duplicates_removed"], boxes["withdrawn"]],
        "known to be relevant": [len(history.known), len(history.known - {"Never found"})] * bool(history.known),
        "took part": [len(set().union(*readers.values())), history.needed],
        "had one reader": [len(labelled) - several, several],
        "came from files": [filed] * bool(filed),
        "by adjudication": [1, adjudicated] * bool(adjudicated),
        "Another person read": [by_another, len(again) - by_another, overturned] * bool(again and history.needed == 1),
        "A pilot round": [3] * bool(history.pilot),
        "In it,": history.agreement(piloted),
        "Outside the pilot" if history.pilot else "Overall" if filed else "Before any": history.agreement(
            set(pool) - piloted
        ),
        "criteria changed": [len(history.changes)] * bool(history.changes),
        "Of those changes": [sum(history.changes)] * bool(history.changes),
        "weighed scores": [len(history.scored)] * bool(history.scored),
        "They stood in": [boxes["machine_assisted"]] * any(paper.machine for paper in papers.values()),
        "We screened": [boxes["screened"], boxes["excluded"], boxes["included"]],
        "main reasons": [
            *sorted((reasons[why] for why in reasons if why), reverse=True),
            *[reasons[""]] * bool(reasons[""]),
        ]
        * any(reasons),
        "still awaited": [boxes["unsettled"]] * bool(boxes["unsettled"]),
        "No person read": [boxes["unread"], bare] * bool(boxes["unread"]),
    }


def check_update(history, report):
    """Returns the figures that the text should have of it."""
    before, papers = history.at_stop, history.papers
    new = history.prisma([key for key in papers if key not in before], history.searches[history.searches_at_stop :])
    assert as_counts(report.update.new_records) == {name: count for name, count in new.items() if count}
    was, now = ({key for key in before if state(key) == "included"} for state in (before.get, history.state))
    update = report.update
    assert (update.previously_included, update.earlier_included, update.no_longer_included) == (
        len(was),
        len(now - was),
        len(was - now),
    )
    assert report.prisma.included == len(now) + new["included"]
    missed = sum(before[key] == "excluded" for key in now)
    found = sum(history.state(key) != "excluded" for key in was)
    return {
        "has since included": [missed, int(1000 * found / (found + missed)) / 10, 95] if found < 19 * missed else [],
        "This is an update": [len(was)],
        "Since then": [new["identified"], new["screened"], new["included"]],
        "Of the earlier records": [len(now - was), len(was - now)] * (was != now),
    }


@pytest.mark.parametrize("seed", range(12))
def test_every_figure_equals_a_count_of_our_own(client, tmp_path, seed):
    history = History(client, seed, tmp_path)
    history.search()
    if seed % 4 < 2:
        history.draw_pilot()
    history.live(40)
    if seed % 3:
        history.finish_and_stop()
        history.search()
    for _ in range(seed % 5 // 2):
        history.change_criteria()
    history.live(30)

    report, text = client.get_report(history.session), client.get_methods(history.session).text
    boxes, prisma = history.prisma([*history.papers], history.searches), report.prisma
    assert as_counts(prisma) == {name: count for name, count in boxes.items() if count}
    assert sum(prisma.primary_reasons.values()) == prisma.excluded == prisma.screened - prisma.included
    assert (
        prisma.identified
        == prisma.duplicates_removed + prisma.withdrawn + prisma.screened + prisma.unsettled + prisma.unread
    )
    assert report.HasField("update") == bool(history.stop)
    expected = expected_figures(history, boxes) | {"Its model was": [seed]}
    if history.stop:
        expected |= check_update(history, report)
        text = text.replace(history.stop.statement, "")
    # Dates and versions are no counts.
    sentences = re.split(r"(?<=\.)\s+", re.sub(r"\d{4}-\d\d-\d\d|evisift \d[\w.]*", "", text))
    found = {}
    for sentence in sentences:
        if figures := [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", sentence)]:
            [words] = [words for words in expected if words in sentence]
            found[words] = pytest.approx(figures, abs=0.0051)
    assert {words: figures for words, figures in expected.items() if figures} == found
