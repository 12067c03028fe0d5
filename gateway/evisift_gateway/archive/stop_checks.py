"""Whether a stop's evidence is that of the archive's own records and votes. The ranker checks its rule."""

from collections.abc import Iterator
from typing import NamedTuple

from evisift.internal.session import fingerprints, labels, readings
from evisift.internal.session.labels import CurrentVote, State
from evisift.internal.session.stop_status import Status, stop_status
from evisift.internal.session.stops import StopEvidence, StopProof
from evisift_gateway.archive.history import History
from evisift_gateway.archive.lines import StopLine
from evisift_gateway.requests.messages import decision_from


class _BareVote(NamedTuple):
    position: int
    reviewer: str
    decision: int
    adjudicating: bool


def digest(history: History, proof: StopProof, create_time: int) -> str:
    version, votes_needed = proof.claim.version, history.session.votes_per_record
    records = history.digests(version, len(proof.evidence.states))
    return fingerprints.stop_digest(proof, create_time, votes_needed, records, history.votes(version))


def faults(history: History, stop: StopLine) -> Iterator[str]:
    if len(stop.evidence.states) > len(history.records):
        yield "it has more records than the archive"
        return
    standing = history.standing(stop.claim.version)
    if count := _mislabelled(history, stop.evidence, standing):
        yield f"the votes on {count:,} of its records do not give the labels that it holds"
    if count := _miscounted(history, stop.evidence, standing):
        yield f"the votes on {count:,} of its records do not give the readings that it holds"
    if count := _wrongly_left_out(history, stop):
        yield f"it leaves out {count:,} records as duplicates, withdrawn or removed, which the archive has in its pool"
    yield from (_alterations if fingerprints.fingerprint(stop.claim) else _second_release_alterations)(history, stop)


def unchecked(history: History, stop: StopLine) -> Iterator[str]:
    """What `faults` cannot hold this stop to."""
    if not fingerprints.fingerprint(stop.claim):
        yield "the records' texts, the outside scores, and the votes' names, notes and times, as it has no fingerprint"
    elif _has_other_outside_data(history, stop):
        yield "the known studies and outside scores, which have changed since"
    if renamed := stop.salts.count(""):
        yield f"the names of the reviewers who were renamed since ({renamed:,})"
    if _may_be_regrouped(history, stop):
        yield "which records were duplicates or withdrawn, as that may have changed since"


def status(history: History, stop: StopLine) -> Status:
    then = zip(history.digests(stop.claim.version, len(stop.evidence.states)), history.records, strict=False)
    edited_count = sum(before != record.digest and not record.removed for before, record in then)
    return stop_status(stop.proof, history.session, history.present, edited_count)


def _alterations(history: History, stop: StopLine) -> Iterator[str]:
    claim, found = stop.claim, digest(history, stop.proof, stop.create_time)
    if (found, fingerprints.shortened(found)) != (stop.digest, fingerprints.fingerprint(claim)):
        yield "its words, evidence, records or votes are not those that it was stored with: the fingerprint differs"
    names = history.reviewers(claim.version)
    signed = zip(names, stop.salts, claim.reviewers, strict=False)
    if len(stop.salts) != len(names) or any(
        salt and fingerprints.name_digest(name, salt) != was for name, salt, was in signed
    ):
        yield "its reviewers are not those that it was stored with"
    if not _has_other_outside_data(history, stop) and history.outside_digest != claim.outside_digest:
        yield "its known studies or outside scores are not those that it was stored with"


def _second_release_alterations(history: History, stop: StopLine) -> Iterator[str]:
    if stop.evidence.reading_counts:
        yield "its statement has lost its fingerprint"
    logged = history.votes(stop.claim.version)
    votes = [
        _BareVote(vote.position, vote.reviewer, decision_from(vote.decision), vote.adjudicating) for vote in logged
    ]
    record_ids = [record.record_id for record in history.records]
    if fingerprints.second_release_digest(stop.claim, record_ids, votes) != stop.digest:
        yield "its words, or the votes before it, are not those that it was stored with"


def _mislabelled(history: History, evidence: StopEvidence, standing: list[list[CurrentVote]]) -> int:
    claimed = {at: state for at, state in enumerate(map(int, evidence.states)) if labels.POOLED.holds(state)}
    claimed |= dict.fromkeys(evidence.withdrawn_included, State.INCLUDED)
    claimed |= dict.fromkeys(evidence.withdrawn_excluded, State.EXCLUDED)
    own = {at: labels.settle(votes, history.session.votes_per_record) for at, votes in enumerate(standing)}
    # A vote on a duplicate can make a conflict that the record's own votes do not show.
    return sum(
        own.get(at) == State.UNSEEN if state == State.CONFLICT else own.get(at) != state
        for at, state in claimed.items()
    )


def _miscounted(history: History, evidence: StopEvidence, standing: list[list[CurrentVote]]) -> int:
    """An archive holds only the latest texts, so a count may be that for any text that a vote was cast on."""
    wrong = 0
    counted = zip(map(int, evidence.states), map(int, evidence.reading_counts), standing, history.records, strict=False)
    for state, claimed, votes, record in counted:
        if labels.LABELLED.holds(state):
            # -1 stands for a text that nobody voted on.
            texts = {-1, record.text_number, *(vote.basis[1] for vote in votes)}
            bases = (labels.Basis(evidence.criteria_number, text, bare) for text in texts for bare in (False, True))
            wrong += all(readings.reading_count(votes, state, basis) != claimed for basis in bases)
    return wrong


def _wrongly_left_out(history: History, stop: StopLine) -> int:
    claimed = [*zip(map(int, stop.evidence.states), history.records, strict=False)]
    wrong = sum(state == State.REMOVED and not record.removed for state, record in claimed)
    if _may_be_regrouped(history, stop):
        return wrong
    screened = {record.group for state, record in claimed if labels.POOLED.holds(state)}
    wrong += sum(state == State.DUPLICATE and record.group not in screened for state, record in claimed)
    return wrong + sum(state == State.WITHDRAWN and not record.withdrawn for state, record in claimed)


def _may_be_regrouped(history: History, stop: StopLine) -> bool:
    session = history.session
    if session.regroup_version is None or not fingerprints.fingerprint(stop.claim):
        # The second release did not note every such change. Storing the stop took one version.
        return session.version > stop.claim.version + 1
    return session.regroup_version > stop.claim.version


def _has_other_outside_data(history: History, stop: StopLine) -> bool:
    return max(history.session.known_version or 0, history.session.scores_version or 0) > stop.claim.version
