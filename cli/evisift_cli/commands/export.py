"""`evisift export`: makes encoders ready ahead of serving, so that the server needs no torch and no internet."""

import json
from pathlib import Path
from typing import Annotated

import typer

from evisift_cli.options import JsonOption
from evisift_cli.terminal import console, say
from evisift_embedder.catalog import parse_encoders
from evisift_embedder.devices import choose_device, choose_precision
from evisift_embedder.exports import Export
from evisift_embedder.settings import EmbedderSettings, PrecisionChoice


def command(
    encoders: Annotated[
        list[str],
        typer.Argument(
            metavar="ENCODER...", help="minilm, bert, biobert, a hub name or a folder, written as in EVISIFT_ENCODERS."
        ),
    ],
    precision: Annotated[
        PrecisionChoice | None,
        typer.Option(
            help="int8 for serving on CPUs, fp16 for GPUs. Unset follows EVISIFT_PRECISION, then EVISIFT_DEVICE."
        ),
    ] = None,
    model_dir: Annotated[
        Path | None, typer.Option(help="Where to keep the exports. Unset follows EVISIFT_MODEL_DIR.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Export encoders to ONNX, check them against the original models, and keep the result. It needs no GPU."""
    settings = EmbedderSettings()
    # This job may run without the GPU that its export is meant for.
    device = "cuda" if settings.device == "cuda" else choose_device(settings.device)
    wanted = precision or settings.precision
    chosen = choose_precision(wanted, device) if wanted == "auto" else wanted
    reports = {}
    for name, source in parse_encoders(encoders).items():
        export = Export(model_dir or settings.model_dir, source, chosen)
        with console.status(f"Exporting in {chosen}"):
            manifest = export.ensure()
        say(
            f"{name}: {manifest.precision}, {manifest.fused_layers} of {manifest.layers} attention layers fused, "
            f"mean cosine {manifest.mean_cosine:.5f} to the original, in {export.folder}"
        )
        shown = {"revision", "precision", "max_tokens", "layers", "fused_layers", "mean_cosine", "least_cosine"}
        reports[name] = {"folder": str(export.folder), **manifest.model_dump(include=shown)}
    if as_json:
        print(json.dumps(reports, indent=2))
