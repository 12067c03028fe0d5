"""Gets a model's own files."""

from fnmatch import fnmatch
from pathlib import Path
from textwrap import shorten

from huggingface_hub import hf_hub_download, model_info, try_to_load_from_cache

from evisift.internal.runtime.errors import PreconditionError
from evisift_embedder.catalog import Source
from evisift_embedder.manifest import DESCRIPTION_FILES, WEIGHT_FILES, folder_revision

_TIMEOUT_SECONDS = 10


def fetch(source: Source) -> tuple[Path, str]:
    """The folder that holds the files, and their revision."""
    if source.is_folder:
        folder = Path(source.location)
        if not (folder / "config.json").is_file() or not _has_weights(folder, source):
            raise PreconditionError(
                f"{folder} is not a model's folder. It needs config.json, a vocabulary, "
                "and model.safetensors or pytorch_model.bin."
            )
        return folder, folder_revision(folder)
    try:
        folder = _download(source)
    except Exception as error:  # The hub passes on the errors of its HTTP library too.
        # Files that were downloaded earlier will do.
        config = try_to_load_from_cache(source.location, "config.json", revision=source.revision)
        if not isinstance(config, str) or not _has_weights(folder := Path(config).parent, source):
            cause = shorten((str(error) or type(error).__name__).splitlines()[0].removesuffix(": None."), 200)
            raise PreconditionError(
                f"Cannot download {source.location} ({cause}). Check the name and the network, "
                "or mount a folder that `evisift export` filled and name it in EVISIFT_MODEL_DIR."
            ) from error
    return folder, folder.name


def _download(source: Source) -> Path:
    # Unlike a download, this is not retried, so a machine with no internet finds out at once.
    repository = model_info(source.location, revision=source.revision, timeout=_TIMEOUT_SECONDS)
    names = [file.rfilename for file in repository.siblings or ()]
    choices = ([name for name in names if fnmatch(name, pattern)] for pattern in _weight_patterns(source))
    if not (weights := next(filter(None, choices), None)):
        raise LookupError("it holds no model.safetensors or pytorch_model.bin")
    described = [name for name in names if "/" not in name and any(fnmatch(name, each) for each in DESCRIPTION_FILES)]
    for name in weights + described:
        hf_hub_download(source.location, name, revision=repository.sha)
    return Path(hf_hub_download(source.location, "config.json", revision=repository.sha)).parent


def _weight_patterns(source: Source) -> tuple[str, ...]:
    return (source.onnx_file,) if source.onnx_file else WEIGHT_FILES


def _has_weights(folder: Path, source: Source) -> bool:
    return any(any(folder.glob(pattern)) for pattern in _weight_patterns(source))
