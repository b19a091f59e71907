import tracemalloc
from itertools import product

import pytest

from spacy_tgif.lemmas.suffixes import SuffixModel


def model_of(pairs):
    model = SuffixModel()
    for word, answer in pairs:
        model.add(word, answer)
    return model


@pytest.fixture(scope="module")
def model():
    return model_of([("cities", "y"), ("ties", "ie"), ("flies", "y"), ("men", "an"), ("s", "")])


@pytest.mark.parametrize(
    ("answer", "suffix", "count"),
    [("y", "", 2), ("y", "ies", 2), ("y", "ties", 1), ("ie", "ities", 0), ("um", "", 0)],
)
def test_support_counts_the_words_with_a_suffix(model, answer, suffix, count):
    assert model.support(answer, suffix) == count


def test_each_longer_suffix_refines_the_chance(model):
    of_all = 1 / (5 + 2)
    of_n = (1 + 2 * of_all) / (1 + 2)
    assert model.chance("ox", "an") == pytest.approx(of_all)
    assert model.chance("sun", "an") == pytest.approx(of_n)
    assert model.chance("oxen", "an") == pytest.approx((1 + 2 * of_n) / (1 + 2))
    assert model.chance("oxen", "um") == 0


def test_a_word_takes_little_memory():
    """The lemmatizer of mixed text holds the words of every shipped language twice."""
    words = ["".join(letters) for letters in product("абвгде", repeat=5)]
    tracemalloc.start()
    try:
        model = model_of((word, word[-1]) for word in words)
        # The interpreter's table of interned strings may grow at any time, by megabytes.
        size = sum(each.size for each in tracemalloc.take_snapshot().traces if each.size < 500_000)
    finally:
        tracemalloc.stop()
    assert model.support("а") == 6**4
    assert size < 150 * len(words)
