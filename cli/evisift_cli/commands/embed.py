"""`evisift embed`: one vector for each record of a file."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from evisift.internal.runtime.errors import InvalidInputError
from evisift.internal.session.memory import LOCAL_TENANT
from evisift.internal.session.ports.embedder import Job, Pooling, Text, record_text
from evisift_cli.files import check_destination, read_records, replacing
from evisift_cli.terminal import console, progress_bar, say
from evisift_embedder.catalog import BUILTIN, parse_encoders
from evisift_embedder.devices import choose_device
from evisift_embedder.main import local_embedder
from evisift_embedder.settings import DeviceChoice, EmbedderSettings, PrecisionChoice

# A GPU needs many texts at once to fill its batches. On the CPU a few keep the progress bar moving.
_TEXTS_PER_CALL = {"cpu": 64, "cuda": 2048}


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A reference file.")],
    out: Annotated[Path, typer.Option(help="The .npy file to write: float32, a row for each record, in file order.")],
    encoder: Annotated[
        str, typer.Option(help="A built-in name such as bert, a hub name or a model's folder.")
    ] = "minilm",
    pooling: Annotated[Pooling, typer.Option(help="The mean of the tokens' vectors, or that of the first.")] = "mean",
    device: Annotated[
        DeviceChoice | None, typer.Option(help="cuda fails where there is no GPU. Unset follows EVISIFT_DEVICE.")
    ] = None,
    precision: Annotated[
        PrecisionChoice | None,
        typer.Option(
            help="auto is fp16 on a GPU. On the CPU it is int8 for minilm and fp32, which matches transformers, "
            "for the others. int8 is nearly three times as fast. Unset follows EVISIFT_PRECISION."
        ),
    ] = None,
) -> None:
    """Write one vector for each record of a file, made from its title and abstract. Vectors are cached."""
    if out.suffix != ".npy":
        raise InvalidInputError(f"--out must end in .npy, and {out.name} does not.")
    check_destination(out, [file])
    settings = EmbedderSettings()
    entry = _entry(encoder, settings)
    ((name, source),) = parse_encoders([entry]).items()
    chosen_device = choose_device(device or settings.device)
    precision = precision or settings.precision
    if precision == "auto" and chosen_device == "cpu" and source != BUILTIN["minilm"]:
        precision = "fp32"

    texts = [Text(record_text(each.record.title, each.record.abstract)) for each in read_records([file]).entries]

    embedder = local_embedder(encoders=[entry], device=chosen_device, precision=precision)
    job, step = Job(LOCAL_TENANT, "embed", name, pooling), _TEXTS_PER_CALL[chosen_device]
    with console.status("Loading the encoder. Its first use downloads and exports it."):
        dimensions = embedder.embed(job, []).shape[1]
    vectors = np.empty((len(texts), dimensions), np.float32)
    with progress_bar("Embedding") as report:
        for start in range(0, len(texts), step):
            report(start, len(texts))
            vectors[start : start + step] = embedder.embed(job, texts[start : start + step])
    with replacing(out) as written:
        np.save(written, vectors)
    (used,) = embedder.describe()
    say(f"Wrote {len(texts):,} vectors of {dimensions} numbers to {out} ({name}, {used.device}, {used.precision}).")


def _entry(encoder: str, settings: EmbedderSettings) -> str:
    """A name that EVISIFT_ENCODERS defines means the same here."""
    return next((entry for entry in settings.encoders if entry.startswith(f"{encoder}=")), encoder)
