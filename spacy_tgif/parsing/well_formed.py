"""Small changes that bring a predicted tree within UD's guidelines, at the least cost in score."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.ud.guidelines import Fault, faults, may_be
from spacy_tgif.ud.sentence import Row
from spacy_tgif.ud.trees import lineage

# Rows of (dependent, head) to (edge, label) log-probabilities.
LabelScorer = Callable[[NDArray[np.int64]], NDArray[Any]]
_Move = tuple[int, int, str]  # A word, with its new head and label.

_OTHER_HEADS = 4  # The best so many are tried, with the word's neighbours and grandparent.
_LABELS = 4  # For each head, the best so many are tried.
# Each trial reads the whole sentence. This bounds the time that a long run of nonsense takes.
_MOST_WORDS_READ = 30_000
_CATCH_ALL = "dep"


def make_well_formed(
    words: Sequence[Row], arcs: NDArray[Any], labels: Sequence[str], score_labels: LabelScorer
) -> set[int]:
    """Change heads and labels in place, and return the numbers of the words that were changed.

    `arcs` has (dependent, head) logits. For each fault in turn, the cheapest change of one word
    that leaves less wrong is made. The tree stays a tree, with the same root.
    """
    changed: set[int] = set()
    remaining, hopeless = faults(words), set[Fault]()
    trials = _MOST_WORDS_READ // max(len(words), 1)
    while trials > 0 and (fault := next((f for f in remaining if f not in hopeless), None)):
        to_beat = _badness(words, remaining)
        for number, head, label in _moves(words, fault, arcs, labels, score_labels):
            word, trials = words[number - 1], trials - 1
            before = word.head, word.deprel
            word.head, word.deprel = head, label
            if _badness(words, found := faults(words)) < to_beat:
                remaining, hopeless = found, set()
                changed.add(number)
                break
            word.head, word.deprel = before
        else:
            hopeless.add(fault)
    return changed


def _badness(words: Sequence[Row], found: Sequence[Fault]) -> tuple[int, int, int]:
    """Labels that contradict tags count first, since mending one can strand the word's dependents.

    Punctuation that crosses an edge counts last, since it can always be moved afterwards.
    """
    alone = [words[fault[0] - 1] for fault in found if len(fault) == 1]
    misfits = sum(not may_be(word, word.deprel) for word in alone)
    crossing = sum(word.deprel == "punct" for word in alone)
    return misfits, len(found) - crossing, crossing


def _moves(
    words: Sequence[Row],
    fault: Fault,
    arcs: NDArray[Any],
    labels: Sequence[str],
    score_labels: LabelScorer,
) -> Iterator[_Move]:
    """Yield other attachments for the fault's words, cheapest first."""
    heads = [0, *(word.head or 0 for word in words)]
    options = {word: _possible_heads(heads, word, arcs[word]) for word in fault if heads[word]}
    edges = np.array([(word, head) for word, own in options.items() for head in own])
    if not len(edges):
        return
    scores = score_labels(edges) + arcs[tuple(edges.T)][:, None]
    moves = []
    for number, own_heads in options.items():
        word, own = words[number - 1], scores[edges[:, 0] == number]
        costs = own[0, labels.index(word.deprel)] - own
        for head, by_label in zip(own_heads, costs, strict=True):
            order = (i for i in by_label.argsort().tolist() if np.isfinite(by_label[i]))
            fitting = (i for i in order if may_be(word, labels[i]))
            chosen = {index for _, index in zip(range(_LABELS), fitting, strict=False)}
            if may_be(word, _CATCH_ALL):
                chosen.add(labels.index(_CATCH_ALL))
            moves += [(float(by_label[i]), number, head, labels[i]) for i in chosen]
    for _, number, head, label in sorted(moves):
        if (head, label) != (heads[number], words[number - 1].deprel):
            yield number, head, label


def _possible_heads(heads: Sequence[int], word: int, logits: NDArray[Any]) -> list[int]:
    """Return the word's present head, and then others that make no cycle and no second root."""
    best = np.argsort(-logits[: len(heads)])[: _OTHER_HEADS + 1].tolist()
    options = dict.fromkeys([heads[word], *best, word - 1, word + 1, heads[heads[word]]])
    return [h for h in options if 0 < h < len(heads) and word not in lineage(heads, h)]
