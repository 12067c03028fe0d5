"""Made-up labelled reviews as files, and commands run on them in this process."""

import csv
import json
import random

import typer
from typer.testing import CliRunner

QUESTION = "zinc lozenges for colds"
FILLER = [
    "patients",
    "cohort",
    "outcome",
    "dose",
    "clinic",
    "weeks",
    "adults",
    "baseline",
    "measured",
    "reported",
    "sample",
    "hospital",
]
ON_TOPIC = ["zinc", "lozenges", "colds", "rhinovirus", "cough", "sneezing"]
OFF_TOPIC = ["fracture", "casting", "tibia", "ligament", "insulin", "retina", "kidney", "dialysis", "asthma", "inhaler"]


def made_up_rows(records=60, relevant=12, seed=0):
    generator = random.Random(seed)
    labels = [1] * relevant + [0] * (records - relevant)
    generator.shuffle(labels)
    return [
        {
            "record_id": f"r{index}",
            "title": " ".join(generator.sample(ON_TOPIC if label else OFF_TOPIC, 2)),
            "abstract": " ".join(
                generator.choices(FILLER, k=6) + generator.choices(ON_TOPIC if label else OFF_TOPIC, k=4)
            ),
            "label": label,
        }
        for index, label in enumerate(labels)
    ]


def write_rows(path, rows, delimiter=","):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def read_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def invoke(command, *arguments, exit_code=0):
    """An EvisiftError is raised, where the real entry point would print it."""
    app = typer.Typer()
    app.command()(command)
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def invoke_json(command, *arguments):
    return json.loads(invoke(command, *arguments, "--json").stdout)
