"""Random histories against a plain model of the rules in docs/api.md."""

import uuid

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from evisift import Vote
from tests.support.screening import (
    EXCLUDE,
    INCLUDE,
    MAYBE,
    RETRACT,
    SKIP,
    made_up,
    new_session,
    next_ids,
    refused,
    states,
)

REVIEWERS = st.sampled_from(["ana", "ben", "cy"])
PICKS = st.integers(0, 100)
DECISIONS = st.sampled_from([INCLUDE, EXCLUDE, EXCLUDE, MAYBE, SKIP, RETRACT])


class Rules:
    def __init__(self, needed):
        self.needed = needed
        self.ids, self.log, self.withdrawn, self.leases = [], [], set(), {"ana": [], "ben": [], "cy": []}

    def opinions(self, record_id):
        """Each reviewer's own vote, and the adjudications in order."""
        own, final = {}, {}
        for reviewer, voted_on, decision, adjudicating in self.log:
            if voted_on == record_id:
                final.pop(reviewer, None)
                if not adjudicating:
                    own.pop(reviewer, None)
                if decision != RETRACT:
                    (final if adjudicating else own)[reviewer] = decision
        return own, final

    def state(self, record_id):
        own, final = self.opinions(record_id)
        judged = [decision for decision in own.values() if decision != SKIP]
        if record_id in self.withdrawn:
            return "withdrawn"
        if not final and len(judged) < self.needed:
            return "pending" if own else "unseen"
        said = {[*final.values()][-1]} if final else set(judged)
        return "included" if said == {INCLUDE} else "excluded" if said == {EXCLUDE} else "conflict"

    def is_open(self, record_id):
        return self.state(record_id) in ("unseen", "pending")

    def may_take(self, reviewer, record_id):
        own, _ = self.opinions(record_id)
        busy = {name for name, decision in own.items() if decision != SKIP}
        busy |= {name for name, held in self.leases.items() if record_id in held}
        return self.is_open(record_id) and reviewer not in busy and len(busy) < self.needed

    def vote(self, reviewer, record_id, decision, adjudicating=False):
        self.log.append((reviewer, record_id, decision, adjudicating))
        self.leases[reviewer] = [held for held in self.leases[reviewer] if held != record_id]

    def end_leases_on_closed_records(self):
        self.leases = {name: [*filter(self.is_open, held)] for name, held in self.leases.items()}


class Screening(RuleBasedStateMachine):
    def __init__(self, gateway, client):
        super().__init__()
        self.gateway, self.client, self.writes = gateway, client, []

    def write(self, method, *arguments, **options):
        call = method, (self.name, *arguments), {**options, "request_id": uuid.uuid4().hex}
        self.writes.append((call, method(*call[1], **call[2])))
        self.rules.end_leases_on_closed_records()

    def pick(self, number):
        return self.rules.ids[number % len(self.rules.ids)]

    @initialize(needed=st.integers(1, 2))
    def create(self, needed):
        self.rules, self.name = Rules(needed), new_session(self.client, votes_per_record=needed)
        self.add(3)

    @precondition(lambda self: len(self.rules.ids) < 7)
    @rule(count=st.integers(1, 2))
    def add(self, count):
        records = made_up(count, len(self.rules.ids))
        self.rules.ids += [record.record_id for record in records]
        self.write(self.client.add_records, records)

    @rule(reviewer=REVIEWERS, count=st.integers(1, 4))
    def ask(self, reviewer, count):
        held = self.rules.leases[reviewer]
        free = {record_id for record_id in self.rules.ids if self.rules.may_take(reviewer, record_id)}
        served = next_ids(self.client, self.name, reviewer, count)
        new = served[len(held) :]
        assert served[: len(held)] == held[:count]
        assert set(new) <= free
        assert len(set(served)) == len(served) == min(count, len(held) + len(free))
        held += new

    @rule(reviewer=REVIEWERS, decision=DECISIONS)
    def screen_one(self, reviewer, decision):
        self.ask(reviewer, 1)
        for record_id in self.rules.leases[reviewer][:1]:
            self.vote(reviewer, [(self.rules.ids.index(record_id), decision, False)])

    @rule(reviewer=REVIEWERS, choices=st.lists(st.tuples(PICKS, DECISIONS, st.booleans()), min_size=1, max_size=3))
    def vote(self, reviewer, choices):
        votes = [
            Vote(record_id=self.pick(number), decision=decision, adjudicating=final and decision not in (MAYBE, SKIP))
            for number, decision, final in choices
        ]
        for each in votes:
            self.rules.vote(reviewer, each.record_id, each.decision, each.adjudicating)
        self.write(self.client.submit_votes, reviewer, votes)

    @rule(reviewer=REVIEWERS)
    def withdraw_votes(self, reviewer):
        for record_id in self.rules.ids:
            if any(reviewer in said for said in self.rules.opinions(record_id)):
                self.rules.vote(reviewer, record_id, RETRACT)
        self.rules.leases[reviewer] = []
        self.write(self.client.withdraw_votes, reviewer)

    @rule(number=PICKS, restore=st.booleans())
    def withdraw_record(self, number, restore):
        (self.rules.withdrawn.discard if restore else self.rules.withdrawn.add)(self.pick(number))
        self.write(self.client.withdraw_records, [self.pick(number)], restore=restore)

    @rule(number=PICKS)
    def retry(self, number):
        (method, arguments, options), answer = self.writes[number % len(self.writes)]
        assert method(*arguments, **options) == answer
        with refused("ALREADY_EXISTS", "request_id"):
            self.client.withdraw_votes(self.name, "someone else", request_id=options["request_id"])

    @rule()
    def leases_expire(self):
        self.gateway.let_pass(1801)
        self.rules.leases = {name: [] for name in self.rules.leases}

    @precondition(lambda self: len(self.writes) % 5 == 0)
    @rule()
    def restart(self):
        self.gateway.restart()

    @invariant()
    def agrees(self):
        assert states(self.client, self.name) == {
            record_id: self.rules.state(record_id) for record_id in self.rules.ids
        }
        log = [
            (each.reviewer, each.record_id, each.decision, each.adjudicating)
            for each in self.client.list_votes(self.name)
        ]
        for record_id in self.rules.ids:
            assert [row for row in log if row[1] == record_id] == [row for row in self.rules.log if row[1] == record_id]
        assert self.client.get_session(self.name).version == 1 + len(self.writes)


def test_the_gateway_follows_the_rules(gateway, client):
    run_state_machine_as_test(
        lambda: Screening(gateway, client),
        settings=settings(max_examples=15, stateful_step_count=30, phases=[Phase.generate]),
    )
