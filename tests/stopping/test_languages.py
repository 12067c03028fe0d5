"""The words of other scripts."""

import pytest

from evisift.internal.text.terms import words


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("我们研究了成年人感冒的持续时间", "感冒"),
        ("太極拳の効果を検討した", "効果"),
        ("ผลของการออกกำลังกายต่อการหกล้ม", "หกล้ม"),
    ],
)
def test_scripts_without_spaces_are_split_into_words(text, word):
    assert words(word)[0] in words(f"A trial: {text}.")
    assert len(words(word)) == 1
