import sys
from itertools import product

import numpy as np
import pytest

from spacy_tgif.parsing.best_tree import best_tree
from spacy_tgif.parsing.connectivity import connect
from spacy_tgif.parsing.label_choice import LabelChooser
from spacy_tgif.segmentation.sentence_starts import likely_starts, sentence_starts
from spacy_tgif.segmentation.windows import sentence_windows, windows


def is_tree(heads):
    reached = {0}
    for _ in heads:
        reached |= {word for word, head in enumerate(heads) if head in reached}
    return len(reached) == len(heads) and heads[1:].count(0) == 1


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_best_tree_equals_brute_force(size):
    candidates = ([0, *heads] for heads in product(range(size), repeat=size - 1))
    trees = np.array([heads for heads in candidates if is_tree(heads)])
    words = np.arange(1, size)
    random = np.random.default_rng(size)
    for trial in range(200):
        # Small integers make ties.
        scores = (
            random.normal(size=(size, size)) if trial % 2 else random.integers(3, size=(size, size))
        )
        heads = best_tree(scores)
        assert is_tree(heads)
        best = scores[words, trees[:, 1:]].sum(axis=1).max()
        assert scores[words, heads[1:]].sum() == pytest.approx(best)


def test_nested_cycles_need_no_recursion():
    positions = np.arange(sys.getrecursionlimit() + 100)
    scores = -np.abs(positions[:, None] - positions).astype(float)
    scores[:, 0] -= 10
    assert best_tree(scores) == [0, *positions[:-1]]


def test_long_sentences_are_cut_at_the_likeliest_place():
    logits = np.array([-9, -5, -1, -3, -4, 2, -1, -np.inf])
    assert sentence_starts(logits, max_words=5) == [0, 5]
    assert sentence_starts(logits, max_words=4) == [0, 2, 5]


def test_tree_and_graph_agree_on_a_doubtful_label():
    chooser = LabelChooser(["nmod", "obl", "root"], ["nmod:[case]", "obl:[case]", "root"])
    basic, enhanced = np.log([[0.8, 0.19, 0.01]]), np.log([[0.45, 0.54, 0.01]])
    assert np.ravel(chooser.best_pairs(basic, enhanced, must_agree=False)).tolist() == [0, 0]


@pytest.mark.parametrize(("size", "stride"), [(160, 128), (8, 8), (7, 1)])
def test_windows_keep_each_item_once_and_with_context(size, stride):
    for length in range(1, 500):
        parts = list(windows(length, size=size, stride=stride))
        assert [i for part in parts for i in range(part.keep_start, part.keep_end)] == [
            *range(length)
        ]
        for start, end, keep_start, keep_end in parts:
            assert 0 < end - start <= size
            assert start == 0 or keep_start - start >= (size - stride) // 2
            assert end == length or end - keep_end >= (size - stride) // 2


@pytest.mark.parametrize(("size", "stride"), [(40, 32), (8, 8), (7, 1)])
def test_windows_cut_no_sentence_that_fits_one(size, stride):
    random = np.random.default_rng(0)
    for _ in range(300):
        *ends, length = random.integers(1, 2 * size, random.integers(1, 9)).cumsum().tolist()
        parts = list(sentence_windows(length, ends, size=size, stride=stride))
        kept = [range(part.keep_start, part.keep_end) for part in parts]
        assert [i for own in kept for i in own] == [*range(length)]
        for start, end, keep_start, keep_end in parts:
            assert 0 <= start <= keep_start < keep_end <= end <= min(start + size, length)
        for first, stop in zip([0, *ends], [*ends, length], strict=True):
            assert stop - first > stride or any(first in own and stop - 1 in own for own in kept)


def test_a_stop_after_an_initial_or_before_lower_case_is_no_place_to_cut():
    text = 'It fell . J . Lee said " run ! " Then etc . and more ?'
    words = text.split()
    assert [words[start] for start in likely_starts(words)] == ["J", "Then"]


def test_connecting_adds_the_best_edges_into_what_the_root_misses():
    edges = np.zeros((5, 5), dtype=bool)
    edges[[1, 2, 3], [0, 3, 2]] = True  # 2 and 3 only head each other, and 4 has no head.
    scores = np.zeros((5, 5))
    scores[[2, 3, 4, 4], [1, 1, 1, 2]] = [0.2, 0.3, 0.1, 0.35]
    connect(edges, scores)
    assert np.argwhere(edges).tolist() == [[1, 0], [2, 3], [3, 1], [3, 2], [4, 2]]
