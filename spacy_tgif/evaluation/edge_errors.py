"""The edges that a system misses or gets wrong, as ELAS or LAS counts them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from spacy_tgif.evaluation.metrics import ROOT_INDEX, Comparison, Word
from spacy_tgif.ud.enhancements import BasicTree
from spacy_tgif.ud.labels import extends, relation_of
from spacy_tgif.ud.paths import STEP
from spacy_tgif.ud.sentence import ROOT, Sentence


class WordEdge(NamedTuple):
    """`head` is None for the root. `key` is the same for a gold edge and a right one."""

    head: Word | None
    label: str
    dependent: Word
    kind: str
    key: tuple[
        int | None, int | None, str
    ]  # The gold indices of dependent and head, and the label.


def word_edges(comparison: Comparison, *, basic: bool = False) -> list[list[list[WordEdge]]]:
    """Return the edges of each gold word, and those of each system word."""

    def of_side(
        sentences: Sequence[Sentence], words: list[Word], in_gold: Callable[[int], int | None]
    ) -> Iterator[list[WordEdge]]:
        trees = list(map(BasicTree, sentences))
        for index, word in enumerate(words):
            attachment = [] if word.head is None else [(word.head, relation_of(word.row.deprel))]
            edges = []
            for number, label in attachment if basic else word.paths:
                head = None if number == ROOT_INDEX else words[number]
                kind = trees[word.sentence].kind_of(
                    word.row.id, head.row.id if head else ROOT, label
                )
                edges.append(
                    WordEdge(head, label, word, kind, (in_gold(index), in_gold(number), label))
                )
            yield edges

    return [
        list(of_side(comparison.gold, comparison.gold_words, int)),
        list(of_side(comparison.system, comparison.system_words, comparison.gold_index.get)),
    ]


class EdgeError(NamedTuple):
    """A gold edge that is missing, a system edge that is wrong, or one in place of the other."""

    kind: str
    gold: WordEdge | None
    system: WordEdge | None


_PAIRINGS: dict[str, Callable[[WordEdge, WordEdge], bool]] = {
    "label": lambda gold, system: gold.key[1] == system.key[1],
    "head": lambda gold, system: gold.label == system.label,
}


class ErrorAnalysis:
    """`by_sentence` has the errors of each gold sentence that has any, by its index.

    They are the basic tree's if that is asked for, or if either side has no graphs. With
    `kinds` or `labels`, an error counts only if its gold or its system edge is of those.
    """

    def __init__(
        self,
        comparison: Comparison,
        *,
        basic: bool = False,
        kinds: Collection[str] = (),
        labels: Collection[str] = (),
    ) -> None:
        self.comparison = comparison
        sides = (comparison.gold, comparison.system)
        self.is_basic = basic or not all(any(each.has_graph for each in side) for side in sides)
        found: dict[int, list[EdgeError]] = defaultdict(list)

        def is_wanted(edge: WordEdge | None) -> bool:
            steps = edge.label.split(STEP) if edge else ()
            has_label = not labels or any(extends(step, own) for step in steps for own in labels)
            return edge is not None and has_label and (not kinds or edge.kind in kinds)

        for sentence, errors in self._errors():
            found[sentence] += (e for e in errors if is_wanted(e.gold) or is_wanted(e.system))
        self.by_sentence = {key: found[key] for key in sorted(found) if found[key]}

    def confusions(self) -> list[tuple[int, str | None, str | None, str]]:
        """Return the count, gold label, system label and kind of each error.

        The commonest come first, but those of punctuation last.
        """
        counts = Counter(
            (gold and gold.label, system and system.label, kind)
            for errors in self.by_sentence.values()
            for kind, gold, system in errors
        )
        ranked = sorted(counts.most_common(), key=lambda pair: "punct" in pair[0])
        return [(count, *confusion) for confusion, count in ranked]

    def _errors(self) -> Iterator[tuple[int, list[EdgeError]]]:
        comparison = self.comparison
        golds, systems = word_edges(comparison, basic=self.is_basic)
        partners = {gold: system for system, gold in comparison.gold_index.items()}
        for index, (word, gold) in enumerate(zip(comparison.gold_words, golds, strict=True)):
            if (partner := partners.get(index)) is not None:
                yield word.sentence, list(_differences(gold, systems[partner]))
            else:
                yield word.sentence, [EdgeError("word", edge, None) for edge in gold]
        for index, system in enumerate(systems):
            if index not in comparison.gold_index:
                yield comparison.gold_sentences[index], [EdgeError("word", None, e) for e in system]


def _differences(gold: list[WordEdge], system: list[WordEdge]) -> Iterator[EdgeError]:
    """Pair one word's missing and wrong edges: first by their heads, then by their labels."""
    right = {edge.key for edge in gold} & {edge.key for edge in system}
    missing, wrong = ([edge for edge in side if edge.key not in right] for side in (gold, system))
    for kind, belong_together in _PAIRINGS.items():
        for edge in list(missing):
            if partner := next((other for other in wrong if belong_together(edge, other)), None):
                missing.remove(edge)
                wrong.remove(partner)
                yield EdgeError(kind, edge, partner)
    for lost, added in zip_longest(missing, wrong):
        kind = "head and label" if lost and added else "missing" if lost else "extra"
        yield EdgeError(kind, lost, added)
