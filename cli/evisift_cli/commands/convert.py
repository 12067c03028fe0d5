"""`evisift convert`: between reference formats, with duplicates marked if asked."""

import gc
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.references import Entry, ExportRow, format_of_path, read_files, write_records
from evisift.internal.references.duplicates import DuplicateIndex
from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.files import check_destination, check_no_decision_is_lost, replacing, report_reading
from evisift_cli.options import JsonOption
from evisift_cli.terminal import progress_bar, say

_MOST_SHOWN = 20


@dataclass
class _Duplicates:
    first_of: dict[str, str] = field(default_factory=dict)
    doubtful_pairs: list[tuple[str, str]] = field(default_factory=list)


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Reference files, in any mix of formats.")],
    out: Annotated[Path, typer.Option(help="The file to write: .ris, .csv, .xlsx or .jsonl.")],
    mark_duplicates: Annotated[
        bool, typer.Option("--mark-duplicates", help="Set duplicate_of to the first record of each group.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Convert between reference formats, and mark duplicates. No duplicate is deleted."""
    written_format = format_of_path(out)
    check_destination(out, files)
    # Every record lives to the end, so looking for garbage as often as usual only costs time.
    gc.set_threshold(200_000)
    result = read_files(files, keep_untitled=True)
    report_reading(result)
    check_no_decision_is_lost(out, result.entries)
    if not result.entries:
        raise InvalidInputError("No record could be read, so nothing was written.")
    entries = result.entries
    duplicates = _find_duplicates(entries) if mark_duplicates else _marked_already(entries)
    with replacing(out) as file:
        write_records(written_format, _rows(entries, duplicates), file)
    if as_json:
        report = {
            "format": result.format,
            "record_count": len(entries),
            "duplicate_count": len(duplicates.first_of),
            "doubtful_pairs": duplicates.doubtful_pairs,
            "skipped": [asdict(skipped) for skipped in result.skipped],
            "warnings": result.warnings,
        }
        print(json.dumps(report))
        return
    titles = {entry.record.record_id: entry.record.title for entry in entries}
    for pair in duplicates.doubtful_pairs[:_MOST_SHOWN]:
        say("Alike, but kept apart:" + "".join(f"\n  {each}  {titles[each][:100]!r}" for each in pair))
    if len(duplicates.doubtful_pairs) > _MOST_SHOWN:
        say("There are more such pairs. --json lists them all.")
    say(f"Read as {result.format}. Records written to {out}: {len(entries):,}. Skipped: {len(result.skipped):,}.")
    if mark_duplicates:
        say(f"Marked as duplicates: {len(duplicates.first_of):,}. Doubtful pairs: {len(duplicates.doubtful_pairs):,}.")


def _find_duplicates(entries: list[Entry]) -> _Duplicates:
    index, found = DuplicateIndex(), _Duplicates()
    with progress_bar("Matching") as show:
        for key, entry in enumerate(entries):
            record = entry.record
            match = index.match(record)
            index.add(key, record, key if match.group is None else match.group)
            if match.group is not None:
                found.first_of[record.record_id] = entries[match.group].record.record_id
            found.doubtful_pairs += [(entries[other].record.record_id, record.record_id) for other in match.doubtful]
            if key % 1000 == 0:
                show(key, len(entries))
    return found


def _marked_already(entries: list[Entry]) -> _Duplicates:
    return _Duplicates({entry.record.record_id: entry.duplicate_of for entry in entries if entry.duplicate_of})


def _rows(entries: list[Entry], duplicates: _Duplicates) -> Iterable[ExportRow]:
    for entry in entries:
        duplicate_of = duplicates.first_of.get(entry.record.record_id, "")
        yield ExportRow(entry.record, entry.rank, entry.score, entry.decision, entry.note, duplicate_of)
