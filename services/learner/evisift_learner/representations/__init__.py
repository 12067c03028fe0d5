"""How records become numbers. A new representation is a file with a `build` function, and a line here."""

from evisift_learner.representations import glove, lsi, word2vec
from evisift_learner.representations.base import Representation

WORDS = "tfidf"
_MULTILINGUAL = "multilingual"

REPRESENTATIONS = {
    WORDS: Representation(words=True),
    "tfidf-lsi": Representation(build=lsi.build),
    "word2vec": Representation(build=word2vec.build),
    "glove": Representation(build=glove.build, needs_setting="glove_source"),
}


def representation_named(name: str) -> Representation:
    """Any other name is an encoder's, alone or after `tfidf+`."""
    encoder = name.removeprefix(f"{WORDS}+")
    return REPRESENTATIONS.get(name) or Representation(
        words=encoder != name, encoder=encoder, multilingual=encoder == _MULTILINGUAL
    )
