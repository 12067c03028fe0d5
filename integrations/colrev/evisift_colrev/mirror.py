"""The gateway's session, kept as a copy of CoLRev's dataset. It can be rebuilt from the dataset at any time."""

from collections.abc import Collection

from evisift import ApiError, Client, Decision, RecordState, SecondReading, Session, Vote
from evisift_colrev import terminal
from evisift_colrev.dataset import Dataset
from evisift_colrev.settings import Settings

# The dataset does not say who made a decision.
_UNKNOWN_REVIEWER = "colrev"
_SESSION_FIELDS = ("question", "criteria", "preset", "recall_target", "confidence", "eligible_languages")


def open_session(client: Client, settings: Settings) -> str:
    """The name of the project's session, which then exists and has the project's settings."""
    name = f"sessions/{settings.session_id}"
    wanted = Session(**{field: getattr(settings, field) for field in _SESSION_FIELDS})
    fields = [*_SESSION_FIELDS]
    if settings.second_reading:
        wanted.second_reading = SecondReading.Value(f"SECOND_READING_{settings.second_reading.upper()}")
        fields.append("second_reading")
    try:
        stored = client.get_session(name)
    except ApiError as error:
        if error.reason != "SESSION_NOT_FOUND":
            raise
        return client.create_session(wanted, session_id=settings.session_id).name
    if changed := [field for field in fields if getattr(stored, field) != getattr(wanted, field)]:
        wanted.name = name
        is_reworded = stored.vote_count and not {"question", "criteria"}.isdisjoint(changed)
        asked = "The question or criteria changed. Are other studies now eligible? Exclusions are then read again."
        wording_only = bool(is_reworded) and terminal.ask(asked, "yes", "no") == "no"
        client.update_session(wanted, fields=changed, wording_only=wording_only)
    return name


def mirror(client: Client, session: str, dataset: Dataset, split: Collection[str]) -> None:
    """Make the session's records and votes those of the dataset.

    With a split, colleagues are at work in other clones, so what the session has beyond this clone is left alone.
    """
    _mirror_records(client, session, dataset, keep_others=bool(split))
    decisions = dataset.decisions()
    votes, confirmed, retractions = list(client.list_votes(session, standing_only=True)), set(), []
    # An exclusion that a second reading overturned stays, since the stop counts those.
    read_again = {
        vote.record_id for vote in votes if vote.second_reading and vote.decision == decisions.get(vote.record_id)
    }
    for vote in votes:
        if vote.decision == decisions.get(vote.record_id) and not vote.machine:
            confirmed.add(vote.record_id)
        elif vote.record_id not in read_again and (not split or vote.record_id in split):
            retractions.append(
                Vote(record_id=vote.record_id, decision=Decision.DECISION_RETRACT, reviewer=vote.reviewer)
            )
    missing = [
        Vote(record_id=record_id, decision=decision, reviewer=_UNKNOWN_REVIEWER, adjudicating=True)
        for record_id, decision in decisions.items()
        if record_id not in confirmed
    ]
    if retractions or missing:
        client.submit_votes(session, "", retractions + missing)


def send_second_reading(client: Client, session: str, reviewer: str, vote: Vote) -> None:
    """It settles the record, as CoLRev holds one decision. Nobody is called another person than an unknown one."""
    earlier = {each.reviewer for each in client.list_votes(session, record_id=vote.record_id, standing_only=True)}
    vote.second_reading = vote.adjudicating = True
    client.submit_votes(session, _UNKNOWN_REVIEWER if _UNKNOWN_REVIEWER in earlier else reviewer, [vote])


def _mirror_records(client: Client, session: str, dataset: Dataset, *, keep_others: bool) -> None:
    records = dataset.records()
    stored = {status.record.record_id: status for status in client.list_records(session)}
    withdrawn = {key for key, status in stored.items() if status.state == RecordState.RECORD_STATE_WITHDRAWN}
    if returned := withdrawn & records.keys():
        client.withdraw_records(session, sorted(returned), restore=True)
    if changed := [record for key, record in records.items() if key not in stored or stored[key].record != record]:
        client.add_records(session, changed, update_existing=True, source="CoLRev")
    # Merged into a duplicate, removed, or put out of scope.
    if not keep_others and (gone := stored.keys() - withdrawn - records.keys()):
        client.withdraw_records(session, sorted(gone))
