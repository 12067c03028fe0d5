"""Made-up records that cost a server what real abstracts do, with a relevant subject that it can learn.

A word comes from the whole language or from one of the record's two subjects, by Zipf's law in both cases.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evisift import Record
from evisift_cli.loadtest.pools import RELEVANT_SHARE, Pool

_COMMONEST = "the of and in to with a was were for patients or is by that on as study at from than be results are"
_SYLLABLES = [
    first + vowel + last for first in "bcdfglmnprstv" for vowel in "aeiou" for last in ("", "", "n", "r", "s")
]
_LANGUAGE_WORDS = 80_000
_LANGUAGE_EXPONENT = 1.1
_SUBJECTS, _SUBJECT_WORDS = 40, 300
_RELEVANT_SUBJECT = 0
# An irrelevant record may have the relevant subject as its second, which makes the near misses.
_FIRST_SUBJECT_SHARE, _SECOND_SUBJECT_SHARE = 0.15, 0.07
_TITLE_WORDS, _MEDIAN_ABSTRACT_WORDS, _LENGTH_SPREAD = 13, 215, 0.35
_WITHOUT_ABSTRACT_SHARE = 0.08
_QUESTION_WORDS = 8
_BATCH_RECORDS = 1000


def generated_pool(size: int, seed: int, number: int = 0) -> Pool:
    """Each `number` gives other records and subjects, so that no session profits from another's cached vectors."""
    pool, records = generated_stream(size, seed, number)
    return replace(pool, records=list(records))


def generated_stream(size: int, seed: int, number: int = 0) -> tuple[Pool, Iterator[Record]]:
    """The pool with no records in it, and an iterator that generates them, for pools too large to keep in memory."""
    generator = np.random.default_rng([seed, number])
    subject_words = generator.integers(100, _LANGUAGE_WORDS // 4, (_SUBJECTS, _SUBJECT_WORDS))
    subjects = np.stack([generator.integers(1, _SUBJECTS, size), generator.integers(_SUBJECTS, size=size)], axis=1)
    relevant = generator.choice(size, max(1, round(RELEVANT_SHARE * size)), replace=False)
    subjects[relevant, 0] = _RELEVANT_SUBJECT
    question = " ".join(_language()[subject_words[_RELEVANT_SUBJECT, :_QUESTION_WORDS]])

    def records() -> Iterator[Record]:
        for start in range(0, size, _BATCH_RECORDS):
            texts = _texts(generator, subject_words, subjects[start : start + _BATCH_RECORDS])
            for at, words in enumerate(texts, start):
                title, abstract = " ".join(words[:_TITLE_WORDS]), " ".join(words[_TITLE_WORDS:])
                yield Record(record_id=str(at + 1), title=title.capitalize(), abstract=abstract)

    return Pool(f"{question.capitalize()}?", (), frozenset(str(at + 1) for at in relevant)), records()


def _texts(generator: np.random.Generator, subject_words: NDArray[np.int64], subjects: NDArray[np.int64]) -> list[Any]:
    """The words of one text for each row of `subjects`."""
    lengths = generator.lognormal(np.log(_MEDIAN_ABSTRACT_WORDS), _LENGTH_SPREAD, len(subjects)).astype(int)
    lengths = _TITLE_WORDS + np.where(generator.random(len(subjects)) < _WITHOUT_ABSTRACT_SHARE, 0, lengths)
    owners = np.repeat(np.arange(len(subjects)), lengths)
    numbers = _zipf(generator, _LANGUAGE_WORDS, _LANGUAGE_EXPONENT, len(owners))
    source = generator.random(len(owners))
    topical = np.flatnonzero(source < _FIRST_SUBJECT_SHARE + _SECOND_SUBJECT_SHARE)
    subject = subjects[owners[topical], (source[topical] >= _FIRST_SUBJECT_SHARE).astype(int)]
    numbers[topical] = subject_words[subject, _zipf(generator, _SUBJECT_WORDS, 1.0, len(topical))]
    return np.split(_language()[numbers], np.cumsum(lengths)[:-1])


def _zipf(generator: np.random.Generator, words: int, exponent: float, count: int) -> NDArray[np.int64]:
    weights = np.arange(1.0, words + 1) ** -exponent
    return generator.choice(words, count, p=weights / weights.sum())


@cache
def _language() -> NDArray[np.object_]:
    """Distinct words, commonest first."""
    generator = np.random.default_rng(0)
    words = dict.fromkeys(_COMMONEST.split())
    while len(words) < _LANGUAGE_WORDS:
        rows, lengths = generator.choice(_SYLLABLES, (10_000, 4)).tolist(), generator.integers(2, 5, 10_000).tolist()
        words |= dict.fromkeys("".join(row[:length]) for row, length in zip(rows, lengths, strict=True))
    return np.array(list(words)[:_LANGUAGE_WORDS], object)
