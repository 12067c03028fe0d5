"""From the choices on the command line to the list of trials."""

import hashlib
import itertools
from collections.abc import Sequence

from evisift.internal.runtime.errors import InvalidInputError, unknown_name
from evisift.internal.session.presets import NO_PRIOR, ModelChoice
from evisift_cli.experiment.protocols import has_both_classes
from evisift_cli.experiment.trials import Protocol, Setup
from evisift_cli.local import LocalEngine, prior_file
from evisift_cli.simulation.reviews import Review
from evisift_embedder.catalog import parse_encoders
from evisift_embedder.settings import EmbedderSettings
from evisift_learner.priors import global_model
from evisift_learner.priors.stored_classifiers import CLASSIFIERS
from evisift_learner.representations import representation_named
from evisift_learner.settings import LearnerSettings


def combinations(
    protocol: Protocol, representations: Sequence[str], classifiers: Sequence[str], samplers: Sequence[str]
) -> list[ModelChoice]:
    """An axis with no choice takes a default."""
    if protocol is Protocol.GLOBAL:
        defaults = [global_model.DEFAULT_ENCODER], [global_model.DEFAULT_CLASSIFIER], ["uncertainty"]
    else:
        defaults = ["tfidf-lsi"], ["lr"], ["uncertainty", "random"]
    axes = (
        chosen or default for chosen, default in zip((representations, classifiers, samplers), defaults, strict=True)
    )
    return [ModelChoice(each, classifier, sampler) for each, classifier, sampler in itertools.product(*axes)]


def check_models(engine: LocalEngine, protocol: Protocol, models: Sequence[ModelChoice]) -> None:
    """Refuses a model that cannot run, before any trial starts."""
    for model in models:
        engine.learner.check(model.representation, model.classifier, model.sampler)
        if content := prior_file(model):
            engine.learner.check_prior(content)
        if protocol is Protocol.GLOBAL:
            _check_global(model, [encoder.name for encoder in engine.embedder.describe()])


def plan(
    protocol: Protocol, reviews: Sequence[Review], models: Sequence[ModelChoice], seeds: Sequence[int]
) -> list[Setup]:
    digests = {review.name: review.digest() for review in reviews}
    if protocol is Protocol.GLOBAL:
        if sum(map(has_both_classes, reviews)) < 2:
            raise InvalidInputError("Leaving one review out needs two or more, with relevant and irrelevant records.")
        digests = dict.fromkeys(digests, _digest("".join(digests.values()).encode()))
    sources = {model: _digest(_sources(model)) for model in models}
    return [
        Setup(protocol, name, f"{digest}-{sources[model]}", model, seed)
        for model, (name, digest), seed in itertools.product(sources, digests.items(), dict.fromkeys(seeds))
    ]


def _check_global(model: ModelChoice, encoders: list[str]) -> None:
    if model.representation not in encoders:
        raise unknown_name("representation for the global model", model.representation, encoders)
    if model.classifier not in CLASSIFIERS:
        raise unknown_name("classifier for the global model", model.classifier, list(CLASSIFIERS))
    if (model.sampler, model.prior, model.normalize_text) != ("uncertainty", NO_PRIOR, False):
        raise InvalidInputError("The global model samples by uncertainty, and takes no --prior or --normalize-text.")


def _sources(model: ModelChoice) -> bytes:
    """The vectors and the prior file behind a model's names, so that a trial is run again if they change."""
    learner, embedder = LearnerSettings(), EmbedderSettings()
    vectors: object = {"word2vec": learner.word2vec_file, "glove": learner.glove_source}.get(model.representation)
    if encoder := representation_named(model.representation).encoder:
        vectors = parse_encoders(embedder.encoders)[encoder], embedder.precision
    return repr(vectors).encode() + (prior_file(model) or b"")


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()
