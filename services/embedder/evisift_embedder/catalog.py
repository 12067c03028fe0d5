"""The encoders by name, and where their weights come from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from evisift.internal.runtime.errors import InvalidInputError

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,63}")
# The hub's oldest models, such as bert-base-cased, also answer to a name with no owner.
_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*|\w+-[\w.-]+)(?:@(?P<revision>[\w./-]+))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Source:
    # A repository of the Hugging Face hub, or the absolute path of a folder.
    location: str
    revision: str = "main"
    # The model's own limit applies if it is lower.
    max_tokens: int = 512
    # None follows the tokenizer's files, or failing those the vocabulary.
    lowercase: bool | None = None
    # A graph that the repository already holds, which spares us torch.
    onnx_file: str = ""

    @property
    def is_folder(self) -> bool:
        return Path(self.location).is_absolute()


BUILTIN = {
    "minilm": Source(
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        max_tokens=256,
        onnx_file="onnx/model.onnx",
    ),
    "multilingual": Source(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        max_tokens=128,
    ),
    "bert": Source("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"),
    "biobert": Source("dmis-lab/biobert-base-cased-v1.1", lowercase=False),
}


def parse_source(text: str) -> Source:
    """A built-in name, a folder, or a hub name with an optional `@revision`."""
    if text in BUILTIN:
        return BUILTIN[text]
    # A folder need not exist where its export is served.
    if text.startswith(("/", ".", "~")) or (text and Path(text).is_dir()):
        return Source(str(Path(text).expanduser().resolve()))
    if hub_name := _HUB_NAME.fullmatch(text):
        return Source(hub_name["repository"], hub_name["revision"] or "main")
    raise InvalidInputError(
        f"Unknown encoder {text[:100]!r}. Give one of {', '.join(BUILTIN)}, a hub name as owner/model, or a folder.",
        reason="UNKNOWN_NAME",
        field="encoder",
    )


def parse_encoders(entries: Iterable[str]) -> dict[str, Source]:
    """Entries are `SOURCE` or `NAME=SOURCE`."""
    encoders: dict[str, Source] = {}
    for entry in entries:
        name, _, text = entry.partition("=")
        if not (text and _NAME.fullmatch(name)):
            name = text = entry
        source = parse_source(text)
        if encoders.setdefault(name, source) != source:
            raise InvalidInputError(f"The encoder {name!r} is given twice, with different models.", field="encoders")
    return encoders
