"""The kinds of prior, and the built-in one."""

from functools import cache
from importlib import import_module, resources

from evisift.internal.runtime.errors import EvisiftError, InvalidInputError, unknown_name
from evisift_learner.priors.base import Prior
from evisift_learner.priors.file import PriorFile, unsound

DEFAULT_KIND = "words"
BUILTIN_FILE = "builtin.prior"
# (module, class). Imported on first use, as a kind may bring heavy libraries.
KINDS = {
    "words": ("words", "WordsPrior"),
    "global": ("global_model", "GlobalModel"),
}


def find_kind(kind: str) -> type[Prior]:
    if kind not in KINDS:
        raise unknown_name("kind", kind, list(KINDS))
    module, name = KINDS[kind]
    found: type[Prior] = getattr(import_module(f"{__package__}.{module}"), name)
    return found


def load_prior(content: bytes) -> Prior:
    file = PriorFile.from_bytes(content)
    if file.kind not in KINDS:
        raise unsound(f"its kind {file.kind[:100]!r} is none of {', '.join(KINDS)}")
    return find_kind(file.kind).from_file(file)


@cache
def builtin_prior() -> Prior:
    try:
        return load_prior(resources.files(__package__).joinpath(BUILTIN_FILE).read_bytes())
    except (InvalidInputError, OSError) as error:
        raise EvisiftError("The built-in prior is missing or damaged. Install evisift again.") from error
