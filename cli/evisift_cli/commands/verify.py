"""evisift verify"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session import labels, readings
from evisift.internal.session.labels import State
from evisift.internal.session.stops import StopClaim, StopProof, stop_digest
from evisift_cli.options import JsonOption
from evisift_cli.terminal import say
from evisift_gateway.archive import lines
from evisift_gateway.archive.reader import read_archive
from evisift_gateway.requests.messages import decision_from
from evisift_ranker.stopping.proof import digits, faults


@dataclass
class _Log:
    votes_needed: int = 1
    record_ids: list[str] = field(default_factory=list)
    text_numbers: list[int] = field(default_factory=list)
    # Oldest first.
    votes: list[tuple[lines.VoteLine, labels.CurrentVote]] = field(default_factory=list)

    def standing(self, version: float) -> list[list[labels.CurrentVote]]:
        """Each record's own votes at that version."""
        standing: list[list[labels.CurrentVote]] = [[] for _ in self.record_ids]
        for line, vote in self._until(version):
            at = line.position
            standing[at] = labels.cast(standing[at], vote, line.keep_adjudication, line.second_reading)
        return standing

    def settled(self, version: float) -> list[State]:
        return [labels.settle(votes, self.votes_needed) for votes in self.standing(version)]

    def miscounted(self, stop: lines.StopLine) -> int:
        """How many records have other readings than the stop says.

        An archive holds only the latest texts, so the count may be that for any text that a vote was cast on.
        """
        evidence, wrong = stop.evidence, 0
        counted = zip(
            digits(evidence.states), digits(evidence.reading_counts), self.standing(stop.claim.version), strict=False
        )
        for at, (state, claimed, votes) in enumerate(counted):
            if labels.LABELLED.holds(state):
                texts = {self.text_numbers[at], *(vote.basis[1] for vote in votes)}
                bases = (labels.Basis(evidence.criteria_number, text, bare) for text in texts for bare in (False, True))
                wrong += all(readings.reading_count(votes, state, basis) != claimed for basis in bases)
        return wrong

    def digest(self, claim: StopClaim) -> str:
        ids, votes = self.record_ids, self._until(claim.version)
        return stop_digest(claim, ((ids[line.position], *vote[:3]) for line, vote in votes))

    def _until(self, version: float) -> Iterator[tuple[lines.VoteLine, labels.CurrentVote]]:
        return ((line, vote) for line, vote in self.votes if line.version <= version)


def command(
    archive: Annotated[Path, typer.Argument(metavar="ARCHIVE", help="A file that ExportSession wrote.")],
    as_json: JsonOption = False,
) -> None:
    """Check each stored stop against the archive's votes, with no server and no model. Exits 0 only if all hold."""
    log, stops = _read(archive)
    now = log.settled(float("inf"))
    results = [_check(stop, log, now) for stop in stops]
    if not stops:
        say(f"{archive} holds no stop. CreateStop stores one.")
    if as_json:
        print(json.dumps({"stops": results}))
    elif results:
        print("\n\n".join(map(_as_text, results)))
    if not all(result["holds"] for result in results):
        raise typer.Exit(1)


def _read(archive: Path) -> tuple[_Log, list[lines.StopLine]]:
    log, stops = _Log(), []
    try:
        with archive.open("rb") as file:
            for line in read_archive(file):
                if isinstance(line, lines.SessionLine):
                    log.votes_needed = line.votes_per_record
                elif isinstance(line, lines.RecordLine):
                    log.record_ids.append(line.record_id)
                    log.text_numbers.append(line.text_number)
                elif isinstance(line, lines.VoteLine):
                    vote = labels.CurrentVote.of(line, len(log.votes) + 1)._replace(
                        decision=decision_from(line.decision), basis=line.basis
                    )
                    log.votes.append((line, vote))
                elif isinstance(line, lines.StopLine):
                    stops.append(line)
    except InvalidInputError as error:
        # What follows the first sentence is advice for callers of the API.
        raise InvalidInputError(
            f"{archive} {str(error).removeprefix('data ').partition('. ')[0].rstrip('.')}."
        ) from None
    return log, stops


def _check(stop: lines.StopLine, log: _Log, now: list[State]) -> dict[str, Any]:
    then = log.settled(stop.claim.version)
    has_imported_votes = any(line.import_number for line, _ in log.votes)
    found = [*faults(StopProof(claim=stop.claim, evidence=stop.evidence), then, has_imported_votes)]
    if miscounted := log.miscounted(stop):
        found.append(f"the votes on {miscounted:,} of its records do not give the readings that it holds")
    if log.digest(stop.claim) != stop.digest:
        found.append("its words, or the votes before it, are not those that it was stored with")
    return {
        "name": stop.name,
        "holds": not found,
        "faults": found,
        "labels_changed_since": sum(
            labels.LABELLED.holds(old) and old != new for old, new in zip(then, now, strict=True)
        ),
        "statement": stop.claim.statement,
    }


def _as_text(result: dict[str, Any]) -> str:
    if not result["holds"]:
        return f"{result['name']} does not hold: {'; '.join(result['faults'])}."
    changed = result["labels_changed_since"]
    since = f" Later votes changed {changed:,} of its labels." if changed else ""
    return f"{result['name']} holds.{since}\n{result['statement']}"
