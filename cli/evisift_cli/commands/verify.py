"""evisift verify"""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session import labels
from evisift.internal.session.fingerprints import fingerprint
from evisift.v1.progress_pb2 import STOP_STATUS_REFUTED, StopStatus
from evisift_cli.options import JsonOption
from evisift_cli.terminal import say
from evisift_gateway.archive import stop_checks
from evisift_gateway.archive.history import History
from evisift_gateway.archive.lines import StopLine
from evisift_gateway.archive.reader import read_archive
from evisift_ranker.stopping.proof import faults


def command(
    archive: Annotated[Path, typer.Argument(metavar="ARCHIVE", help="A file that ExportSession wrote.")],
    as_json: JsonOption = False,
) -> None:
    """Check each stored stop against the archive, with no server and no model.

    Exits 0 only if there is a stop, and every stop is intact and not refuted.
    """
    history = _read(archive)
    results = [_check(history, stop) for stop in history.stops]
    if not results:
        say(f"{archive} holds no stop. CreateStop stores one.")
    if as_json:
        print(json.dumps({"stops": results}))
    elif results:
        print("\n\n".join(map(_as_text, results)))
    if not (results and all(result["holds"] for result in results)):
        raise typer.Exit(1)


def _read(archive: Path) -> History:
    try:
        with archive.open("rb") as file:
            return History(read_archive(file))
    except InvalidInputError as error:
        # What follows the first sentence is advice for callers of the API.
        raise InvalidInputError(
            f"{archive} {str(error).removeprefix('data ').partition('. ')[0].rstrip('.')}."
        ) from None


def _check(history: History, stop: StopLine) -> dict[str, Any]:
    found = [*faults(stop.proof), *stop_checks.faults(history, stop)]
    status, reason = stop_checks.status(history, stop)
    states = zip(map(int, stop.evidence.states), history.present, strict=False)
    return {
        "name": stop.name,
        "holds": not found and status != STOP_STATUS_REFUTED,
        "intact": not found,
        "faults": found,
        "fingerprint": fingerprint(stop.claim),
        "status": StopStatus.Name(status).removeprefix("STOP_STATUS_").lower(),
        "status_reason": reason,
        "not_checked": [*stop_checks.unchecked(history, stop)],
        "labels_changed_since": sum(labels.LABELLED.holds(then) and then != now.state for then, now in states),
        "statement": stop.claim.statement,
    }


def _as_text(result: dict[str, Any]) -> str:
    if not result["intact"]:
        return f"{result['name']} does not hold: {'; '.join(result['faults'])}."
    verdict = f"{result['name']} is intact, and {result['status']}. {result['status_reason']}".rstrip()
    return "\n".join([verdict, *(f"Not checked: {each}." for each in result["not_checked"]), result["statement"]])
