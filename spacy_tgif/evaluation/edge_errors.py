"""The edges that a system misses or gets wrong, as ELAS or LAS counts them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from spacy_tgif.evaluation.metrics import ROOT_INDEX, Comparison, Word
from spacy_tgif.ud.labels import relation_of


class WordEdge(NamedTuple):
    """`head` is None for the root. `gold_head` is its index among the gold words, if it has one."""

    head: Word | None
    label: str
    dependent: Word
    gold_head: int | None


class EdgeError(NamedTuple):
    """A gold edge that is missing, a system edge that is wrong, or one in place of the other."""

    kind: str
    gold: WordEdge | None
    system: WordEdge | None


_PAIRINGS: dict[str, Callable[[WordEdge, WordEdge], bool]] = {
    "label": lambda gold, system: gold.gold_head == system.gold_head,
    "head": lambda gold, system: gold.label == system.label,
}


class ErrorAnalysis:
    """`by_sentence` has the errors of each gold sentence that has any, by its index.

    They are the basic tree's if that is asked for, or if either side has no graphs.
    """

    def __init__(self, comparison: Comparison, *, basic: bool = False) -> None:
        self.comparison = comparison
        sides = (comparison.gold, comparison.system)
        self.is_basic = basic or not all(any(each.has_graph for each in side) for side in sides)
        found: dict[int, list[EdgeError]] = defaultdict(list)
        for sentence, errors in self._errors():
            found[sentence] += errors
        self.by_sentence = {key: found[key] for key in sorted(found) if found[key]}

    def confusions(self) -> list[tuple[int, str | None, str | None, str]]:
        """Return the count, gold label, system label and kind of each error, commonest first."""
        counts = Counter(
            (gold and gold.label, system and system.label, kind)
            for errors in self.by_sentence.values()
            for kind, gold, system in errors
        )
        return [(count, *confusion) for confusion, count in counts.most_common()]

    def _errors(self) -> Iterator[tuple[int, list[EdgeError]]]:
        comparison = self.comparison
        golds, systems = comparison.gold_words, comparison.system_words
        gold_index = comparison.gold_index
        partners = {gold_index[s]: word for s, word in enumerate(systems) if s in gold_index}
        for index, word in enumerate(golds):
            gold = self._edges(word, golds, lambda head: head)
            if index in partners:
                system = self._edges(partners[index], systems, gold_index.get)
                yield word.sentence, list(_differences(gold, system))
            else:
                yield word.sentence, [EdgeError("word", edge, None) for edge in gold]
        for index, word in enumerate(systems):
            if index not in gold_index:
                system = self._edges(word, systems, gold_index.get)
                errors = [EdgeError("word", None, edge) for edge in system]
                yield comparison.gold_sentences[index], errors

    def _edges(
        self, word: Word, words: list[Word], in_gold: Callable[[int], int | None]
    ) -> list[WordEdge]:
        paths = word.paths
        if self.is_basic:
            paths = [] if word.head is None else [(word.head, relation_of(word.row.deprel))]
        return [
            WordEdge(None if head == ROOT_INDEX else words[head], label, word, in_gold(head))
            for head, label in paths
        ]


def _differences(gold: list[WordEdge], system: list[WordEdge]) -> Iterator[EdgeError]:
    """Pair one word's missing and wrong edges: first by their heads, then by their labels."""
    right = {(e.gold_head, e.label) for e in gold} & {(e.gold_head, e.label) for e in system}
    missing, wrong = (
        [edge for edge in side if (edge.gold_head, edge.label) not in right]
        for side in (gold, system)
    )
    for kind, belong_together in _PAIRINGS.items():
        for edge in list(missing):
            if partner := next((other for other in wrong if belong_together(edge, other)), None):
                missing.remove(edge)
                wrong.remove(partner)
                yield EdgeError(kind, edge, partner)
    for lost, added in zip_longest(missing, wrong):
        kind = "head and label" if lost and added else "missing" if lost else "extra"
        yield EdgeError(kind, lost, added)
