"""Writes the scores as a table."""

import csv
import io
from collections.abc import Iterable, Mapping
from pathlib import Path

from evisift.internal.references.cells import spreadsheet_text
from evisift_cli.files import replacing
from evisift_cli.judge.answer import Judgement


def write_table(
    path: Path, record_ids: Iterable[str], judgements: Mapping[str, Judgement], problems: Mapping[str, str]
) -> None:
    with replacing(path) as file, io.TextIOWrapper(file, "utf-8", newline="") as text:
        writer = csv.writer(text)
        writer.writerow(["record_id", "score", "reasons"])
        for record_id in record_ids:
            if judgement := judgements.get(record_id):
                score, reasons = judgement.score, " | ".join(judgement.reasons)
                writer.writerow([spreadsheet_text(record_id), score, spreadsheet_text(reasons)])
            elif record_id in problems:
                writer.writerow([spreadsheet_text(record_id), "", f"Unscored. {problems[record_id]}"])
