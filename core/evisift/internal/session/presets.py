"""The named models, and how a session's choices replace their parts."""

from dataclasses import dataclass, replace
from typing import Any

from evisift.internal.runtime.errors import unknown_name

DEFAULT_PRESET = "default"
WORDS_PRESET = "words"
MULTILINGUAL_PRESET = "multilingual"
BUILTIN_PRIOR = "builtin"
NO_PRIOR = "none"


@dataclass(frozen=True, slots=True)
class ModelChoice:
    representation: str
    classifier: str
    sampler: str
    prior: str = NO_PRIOR
    uncertainty_votes: int = 100
    normalize_text: bool = False

    def __str__(self) -> str:
        return f"{self.representation}/{self.classifier}/{self.sampler}"


@dataclass(frozen=True, slots=True)
class Preset:
    description: str
    model: ModelChoice


def _paper(encoder: str, classifier: str) -> Preset:
    names = {"bert": "BERT", "biobert": "BioBERT", "lr": "logistic regression", "rf": "a random forest"}
    return Preset(
        f"Recommended by Carvallo et al. (2020): {names[encoder]} vectors, {names[classifier]}, uncertainty sampling.",
        ModelChoice(encoder, classifier, "uncertainty"),
    )


PRESETS = {
    DEFAULT_PRESET: Preset(
        "Words, word pairs and MiniLM vectors with a prior from finished reviews. The least to read.",
        ModelChoice("tfidf+minilm", "ridge", "relevance", BUILTIN_PRIOR),
    ),
    WORDS_PRESET: Preset(
        "The default without an encoder, for a server that has no model files.",
        ModelChoice("tfidf", "ridge", "relevance", BUILTIN_PRIOR),
    ),
    MULTILINGUAL_PRESET: Preset(
        "The default with an encoder of about 50 languages, for a search that found records in several.",
        ModelChoice("tfidf+multilingual", "ridge", "relevance", BUILTIN_PRIOR),
    ),
    "bert-lr": _paper("bert", "lr"),
    "bert-rf": _paper("bert", "rf"),
    "biobert-lr": _paper("biobert", "lr"),
    "biobert-rf": _paper("biobert", "rf"),
    "rocchio": Preset("A baseline: Rocchio relevance feedback.", ModelChoice("tfidf", "rocchio", "relevance")),
    "bm25": Preset("A baseline: BM25 with relevance feedback.", ModelChoice("tfidf", "bm25", "relevance")),
}


def choose_model(preset: str = "", **overrides: Any) -> ModelChoice:
    """The preset's model with the given parts replaced. None and the empty string replace nothing."""
    name = preset or DEFAULT_PRESET
    if name not in PRESETS:
        raise unknown_name("preset", name, list(PRESETS))
    return replace(PRESETS[name].model, **{part: value for part, value in overrides.items() if value not in (None, "")})


# As the encoder's model card lists them.
_MULTILINGUAL = tuple(
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nl no pl pt ro "  # noqa: SIM905
    "ru sk sl sq sr sv th tr uk ur vi zh".split()
)
# The presets that the stop can replay with, and the languages that each can read.
REPLAY_LANGUAGES = {DEFAULT_PRESET: ("en",), WORDS_PRESET: ("en",), MULTILINGUAL_PRESET: _MULTILINGUAL}


def replay_preset(model: ModelChoice) -> str:
    """The preset that replays a session of this model. Its sampler and its prior make no difference."""
    learned = model.representation, model.classifier, model.normalize_text
    for name in REPLAY_LANGUAGES:
        own = PRESETS[name].model
        if learned == (own.representation, own.classifier, own.normalize_text):
            return name
    return WORDS_PRESET
