"""The kinds of prior, and the built-in one."""

from functools import cache
from importlib import resources

from evisift.internal.runtime.errors import EvisiftError, InvalidInputError, unknown_name
from evisift_learner.priors.base import Prior
from evisift_learner.priors.file import PriorFile, unsound
from evisift_learner.priors.global_model import GlobalModel
from evisift_learner.priors.words import WordsPrior

DEFAULT_KIND = "words"
BUILTIN_FILE = "builtin.prior"
KINDS: dict[str, type[Prior]] = {"words": WordsPrior, "global": GlobalModel}


def find_kind(kind: str) -> type[Prior]:
    if kind not in KINDS:
        raise unknown_name("kind", kind, list(KINDS))
    return KINDS[kind]


def load_prior(content: bytes) -> Prior:
    file = PriorFile.from_bytes(content)
    if file.kind not in KINDS:
        raise unsound(f"its kind {file.kind[:100]!r} is none of {', '.join(KINDS)}")
    return KINDS[file.kind].from_file(file)


@cache
def builtin_prior() -> Prior:
    try:
        return load_prior(resources.files(__package__).joinpath(BUILTIN_FILE).read_bytes())
    except (InvalidInputError, OSError) as error:
        raise EvisiftError("The built-in prior is missing or damaged. Install evisift again.") from error
