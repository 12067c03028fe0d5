"""`evisift convert`: between reference formats, with duplicates marked if asked."""

import gc
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.references import Entry, format_of_path, write_records
from evisift.internal.references.duplicates import DuplicateIndex
from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.files import check_destination, check_no_decision_is_lost, read_records, replacing
from evisift_cli.options import JsonOption
from evisift_cli.terminal import progress_bar, say

_MOST_SHOWN = 20


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Reference files, in any mix of formats.")],
    out: Annotated[Path, typer.Option(help="The file to write: .ris, .csv, .xlsx or .jsonl.")],
    mark_duplicates: Annotated[
        bool, typer.Option("--mark-duplicates", help="Mark each duplicate with the id of its group's first record.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Convert between reference formats, and mark duplicates. No duplicate is deleted."""
    written_format = format_of_path(out)
    check_destination(out, files)
    # Every record lives to the end, so looking for garbage as often as usual only costs time.
    gc.set_threshold(200_000)
    result = read_records(files)
    check_no_decision_is_lost(out, result.entries)
    if not result.entries:
        raise InvalidInputError("No record could be read, so nothing was written.")
    entries = result.entries
    doubtful_pairs = _mark_duplicates(entries) if mark_duplicates else []
    duplicate_count = sum(bool(entry.duplicate_of) for entry in entries)
    with replacing(out) as file:
        write_records(written_format, entries, file)
    if as_json:
        report = {
            "format": result.format,
            "record_count": len(entries),
            "duplicate_count": duplicate_count,
            "doubtful_pairs": doubtful_pairs,
            "skipped": [asdict(skipped) for skipped in result.skipped],
            "warnings": result.warnings,
        }
        print(json.dumps(report))
        return
    titles = {entry.record.record_id: entry.record.title for entry in entries}
    for pair in doubtful_pairs[:_MOST_SHOWN]:
        say("Alike, but kept apart:" + "".join(f"\n  {each}  {titles[each][:100]!r}" for each in pair))
    if len(doubtful_pairs) > _MOST_SHOWN:
        say("There are more such pairs. --json lists them all.")
    say(f"Read as {result.format}. Records written to {out}: {len(entries):,}. Skipped: {len(result.skipped):,}.")
    if mark_duplicates:
        say(f"Marked as duplicates: {duplicate_count:,}. Doubtful pairs: {len(doubtful_pairs):,}.")


def _mark_duplicates(entries: list[Entry]) -> list[tuple[str, str]]:
    """Sets every entry's `duplicate_of`, and returns the ids of the doubtful pairs."""
    index, ids, doubtful_pairs = DuplicateIndex(), [entry.record.record_id for entry in entries], []
    with progress_bar("Matching") as show:
        for key, entry in enumerate(entries):
            match = index.match_and_add(key, entry.record)
            if match.group is not None or entry.duplicate_of:
                entries[key] = replace(entry, duplicate_of="" if match.group is None else ids[match.group])
            doubtful_pairs += [(ids[other], ids[key]) for other in match.doubtful]
            if key % 1000 == 0:
                show(key, len(entries))
    return doubtful_pairs
