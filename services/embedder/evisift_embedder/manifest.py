"""The file that describes an exported encoder, with the checksums of its other files."""

import hashlib
import zlib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from evisift_embedder.settings import Precision

_FILE = "encoder.json"
# What transformers reads of a model's folder, apart from the weights.
DESCRIPTION_FILES = ("config.json", "*token*.json", "vocab.*", "merges.txt", "*.model")
# In order of preference.
WEIGHT_FILES = ("model*.safetensors*", "pytorch_model*.bin*")


class Manifest(BaseModel, frozen=True):
    format_version: Literal[1] = 1
    location: str
    # The hub's commit, or a digest of a folder's files.
    revision: str
    max_tokens: int
    lowercase: bool | None
    precision: Precision
    # How the graph was brought to that precision.
    recipe: str
    layers: int
    fused_layers: int
    # To the original model, over the texts that it was checked on.
    mean_cosine: float
    least_cosine: float
    checksums: dict[str, int]

    @property
    def identity(self) -> str:
        """Two exports with the same identity give the same vectors."""
        return f"{self.revision} {self.max_tokens} {self.lowercase} {self.recipe}"

    def write(self, folder: Path) -> None:
        (folder / _FILE).write_text(self.model_dump_json(indent=2))

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """None unless the folder holds a whole, undamaged export."""
        try:
            manifest = cls.model_validate_json((folder / _FILE).read_bytes())
            intact = all(checksum(folder / name) == expected for name, expected in manifest.checksums.items())
        except (OSError, ValidationError):
            return None
        return manifest if intact else None


def checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            value = zlib.crc32(block, value)
    return value


def folder_revision(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted({path for pattern in DESCRIPTION_FILES + WEIGHT_FILES for path in folder.glob(pattern)}):
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:40]
