"""Outside scores for the records of a file, from tables with `record_id` and `score`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from evisift.internal.references.readers.scores import read_scores
from evisift.internal.runtime.errors import InvalidInputError
from evisift_cli.terminal import say

# The id that a record gets when another file already has a record with its own.
_RENAMED = re.compile(r"(.*)~r[0-9a-f]{16}")
ScoresOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="A table with record_id and score, from a source that has seen no label. Repeats."
    ),
]


def by_position(files: Sequence[Path] | None, record_ids: Sequence[str]) -> dict[str, dict[int, float]]:
    """Each file's scores, keyed by the position of their record."""
    positions, sources = {record_id: position for position, record_id in enumerate(record_ids)}, {}
    renamed = {each: found[1] for each in record_ids if (found := _RENAMED.fullmatch(each))}
    for file in files or ():
        scores = read_scores(file)
        sources[str(file)] = matched = {positions[each]: score for each, score in scores.items() if each in positions}
        if not matched:
            example = f" It has {next(iter(scores))!r}, and the records {record_ids[0]!r}." if scores else ""
            raise InvalidInputError(f"--scores: {file} scores none of the records.{example}")
        if shared := [own for each, own in renamed.items() if own in scores and each not in scores]:
            raise InvalidInputError(
                f"--scores: two records had the id {shared[0]!r}, so {file} may mean either. "
                "Join the files with `evisift convert` first, and score the result."
            )
        if unmatched := len(scores) - len(matched):
            say(
                f"{file}: {unmatched:,} of its {len(scores):,} scores are for ids that no record has, and are left out."
            )
    return sources
