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
KINDS = st.sampled_from(["plain", "plain", "final", "keeping", "machine"])
SOURCES = st.sampled_from(["PubMed", "Embase"])


def kind_of(vote):
    return (
        "machine"
        if vote.machine
        else "final"
        if vote.adjudicating
        else "keeping"
        if vote.keep_adjudication
        else "plain"
    )


class Rules:
    def __init__(self, needed):
        self.needed = needed
        self.ids, self.log, self.withdrawn, self.leases = [], [], set(), {"ana": [], "ben": [], "cy": []}
        # By source, the ids that it brought, and by id, the version of its last change.
        self.imports, self.changed_at, self.version = {}, {}, 1

    def opinions(self, record_id):
        """Each reviewer's own vote, the adjudications in order, and the machines' votes."""
        own, final, machines = {}, {}, {}
        for reviewer, voted_on, decision, kind in self.log:
            if voted_on == record_id:
                for said in {"machine": [machines], "final": [final], "keeping": [own], "plain": [own, final]}[kind]:
                    said.pop(reviewer, None)
                if decision != RETRACT:
                    {"machine": machines, "final": final}.get(kind, own)[reviewer] = decision
        return own, final, machines

    def state(self, record_id):
        own, final, machines = self.opinions(record_id)
        judged = [decision for decision in own.values() if decision != SKIP]
        if 0 < len(judged) < self.needed:
            judged += [decision for decision in machines.values() if decision != SKIP]
        if record_id in self.withdrawn:
            return "withdrawn"
        if not final and len(judged) < self.needed:
            return "pending" if own else "unseen"
        said = {[*final.values()][-1]} if final else set(judged)
        return "included" if said == {INCLUDE} else "excluded" if said == {EXCLUDE} else "conflict"

    def touch(self, record_id):
        self.changed_at[record_id] = self.version + 1

    def is_open(self, record_id):
        return record_id in self.ids and self.state(record_id) in ("unseen", "pending")

    def may_take(self, reviewer, record_id):
        own, *_ = self.opinions(record_id)
        busy = {name for name, decision in own.items() if decision != SKIP}
        busy |= {name for name, held in self.leases.items() if record_id in held}
        return self.is_open(record_id) and reviewer not in busy and len(busy) < self.needed

    def vote(self, reviewer, record_id, decision, kind="plain"):
        self.log.append((reviewer, record_id, decision, kind))
        self.touch(record_id)
        if kind != "machine":
            self.leases[reviewer] = [held for held in self.leases[reviewer] if held != record_id]

    def end_leases_on_closed_records(self):
        self.leases = {name: [*filter(self.is_open, held)] for name, held in self.leases.items()}


class Screening(RuleBasedStateMachine):
    def __init__(self, gateway, client):
        super().__init__()
        self.gateway, self.client, self.writes = gateway, client, []

    def write(self, method, *arguments, name=None, **options):
        self.rules.version += 1
        call = method, (name or self.name, *arguments), {**options, "request_id": uuid.uuid4().hex}
        self.writes.append((call, method(*call[1], **call[2])))
        self.rules.end_leases_on_closed_records()

    def pick(self, number):
        return self.rules.ids[number % len(self.rules.ids)]

    @initialize(needed=st.integers(1, 2))
    def create(self, needed):
        self.rules, self.name = Rules(needed), new_session(self.client, votes_per_record=needed)
        self.made = 0
        self.add(3, "")

    @precondition(lambda self: len(self.rules.ids) < 7)
    @rule(count=st.integers(1, 2), source=SOURCES)
    def add(self, count, source):
        """With the last record again, which two searches then share."""
        records = made_up(count, self.made)
        self.made += count
        for record in records:
            self.rules.touch(record.record_id)
        sent = [record for each in self.rules.ids[-1:] for record in made_up(1, int(each[1:]))] + records
        self.rules.ids += [record.record_id for record in records]
        self.rules.imports.setdefault(source, set()).update(record.record_id for record in sent)
        self.write(self.client.add_records, sent, source=source)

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
            self.vote([(reviewer, self.rules.ids.index(record_id), decision, "plain")])

    @rule(choices=st.lists(st.tuples(REVIEWERS, PICKS, DECISIONS, KINDS), min_size=1, max_size=3))
    def vote(self, choices):
        votes = [
            Vote(
                reviewer=reviewer,
                record_id=self.pick(number),
                decision=decision,
                adjudicating=kind == "final" and decision not in (MAYBE, SKIP),
                keep_adjudication=kind == "keeping",
                machine=kind == "machine",
            )
            for reviewer, number, decision, kind in choices
        ]
        for each in votes:
            self.rules.vote(each.reviewer, each.record_id, each.decision, kind_of(each))
        self.write(self.client.submit_votes, "", votes)

    @rule(reviewer=REVIEWERS)
    def withdraw_votes(self, reviewer):
        for record_id in self.rules.ids:
            own, final, machines = self.rules.opinions(record_id)
            for kind, said in (("plain", own | final), ("machine", machines)):
                if reviewer in said:
                    self.rules.vote(reviewer, record_id, RETRACT, kind)
        self.rules.leases[reviewer] = []
        self.write(self.client.withdraw_votes, reviewer)

    @rule(number=PICKS, restore=st.booleans())
    def withdraw_record(self, number, restore):
        (self.rules.withdrawn.discard if restore else self.rules.withdrawn.add)(self.pick(number))
        self.rules.touch(self.pick(number))
        self.write(self.client.withdraw_records, [self.pick(number)], restore=restore)

    @rule(source=SOURCES, force=st.booleans())
    def undo_import(self, source, force):
        rules = self.rules
        if source not in rules.imports:
            return
        [name] = [each.name for each in self.client.list_imports(self.name) if each.source == source]
        going = rules.imports[source].difference(*(ids for other, ids in rules.imports.items() if other != source))
        if not force and any(any(rules.opinions(record_id)[:2]) for record_id in going):
            with refused("FAILED_PRECONDITION", "force"):
                self.client.delete_import(name)
            return
        for record_id in rules.imports.pop(source):
            rules.touch(record_id)
        rules.ids = [record_id for record_id in rules.ids if record_id not in going]
        self.write(self.client.delete_import, name=name, force=force)

    @rule(reviewer=REVIEWERS)
    def rename_and_back(self, reviewer):
        if voted_on := {record_id for name, record_id, *_ in self.rules.log if name == reviewer}:
            self.write(self.client.rename_reviewer, reviewer, "pseudonym")
            assert [*self.client.list_votes(self.name, reviewer=reviewer)] == []
            for record_id in voted_on:
                self.rules.touch(record_id)
            self.write(self.client.rename_reviewer, "pseudonym", reviewer)

    @rule(number=PICKS, age=st.integers(0, 4))
    def resolve_from_an_old_list(self, number, age):
        record_id, seen = self.pick(number), max(1, self.rules.version - age)
        votes = [Vote(record_id=record_id, decision=INCLUDE, adjudicating=True)]
        if self.rules.changed_at[record_id] > seen:
            with refused("ABORTED", "seen_version"):
                self.client.submit_votes(self.name, "cy", votes, seen_version=seen)
        else:
            self.rules.vote("cy", record_id, INCLUDE, "final")
            self.write(self.client.submit_votes, "cy", votes, seen_version=seen)

    @rule()
    def look_at_the_lists(self):
        def in_states(*wanted):
            return sorted(each for each in self.rules.ids if self.rules.state(each) in wanted)

        rechecked = [each.record.record_id for each in self.client.list_exclusions_to_recheck(self.name)]
        assert sorted(rechecked) == in_states("excluded")
        assert sorted(self.client.list_ranked_ids(self.name).record_ids) == in_states("unseen", "pending", "conflict")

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
            (each.reviewer, each.record_id, each.decision, kind_of(each)) for each in self.client.list_votes(self.name)
        ]
        imports = {each.source: each.record_count for each in self.client.list_imports(self.name)}
        assert imports == {source: len(ids) for source, ids in self.rules.imports.items()}
        for record_id in self.rules.ids:
            assert sorted(row for row in log if row[1] == record_id) == sorted(
                row for row in self.rules.log if row[1] == record_id
            )
            assert [row for row in log if row[1] == record_id and row[2] != RETRACT] == [
                row for row in self.rules.log if row[1] == record_id and row[2] != RETRACT
            ]
        assert self.client.get_session(self.name).version == 1 + len(self.writes)


def check_rules(gateway, client, histories):
    run_state_machine_as_test(
        lambda: Screening(gateway, client),
        settings=settings(max_examples=histories, stateful_step_count=40, phases=[Phase.generate]),
    )


def test_the_gateway_follows_the_rules(gateway, client):
    """tests/slow/test_rules_model.py tries more histories."""
    check_rules(gateway, client, 5)
