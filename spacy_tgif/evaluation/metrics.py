"""The metrics of the IWPT 2021 shared task."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from spacy_tgif.evaluation.alignment import Segmentation, align_words
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP, collapse_empty_nodes
from spacy_tgif.ud.sentence import UNSET, Row, Sentence

ROOT_INDEX = -1
# A metric's correct, gold and system items, each as the gold sentence that it lies in.
_Items = list[list[int]]
_UNIVERSAL_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number "  # noqa: SIM905
    "Person Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()
)


class Score(NamedTuple):
    correct: int
    gold: int
    system: int

    @property
    def precision(self) -> float:
        return self.correct / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.gold + self.system) if self.correct else 0.0


def overlap(gold: Collection[Hashable], system: Collection[Hashable]) -> Score:
    return Score(len(set(gold) & set(system)), len(gold), len(system))


class Word(NamedTuple):
    """Heads are indices among all the file's words, and `sentence` among its sentences."""

    row: Row
    head: int | None
    paths: list[tuple[int, str]]
    sentence: int


class Comparison:
    """Gold and system words, aligned. Both must spell the same text, however they cut it."""

    def __init__(self, gold: Sequence[Sentence], system: Sequence[Sentence]) -> None:
        self.gold, self.system = gold, system
        self._gold_cuts, self._system_cuts = Segmentation(gold), Segmentation(system)
        aligned = align_words(self._gold_cuts, self._system_cuts)
        self.gold_words, self.system_words = list(_words(gold)), list(_words(system))
        self._pairs = [(self.gold_words[g], self.system_words[s]) for s, g in aligned.items()]
        self.gold_index: dict[int | None, int] = {ROOT_INDEX: ROOT_INDEX}
        self.gold_index.update(aligned.items())
        self._starts = [start for start, _ in self._gold_cuts.sentences]
        # For each system word, the gold sentence that it starts in.
        self.gold_sentences = [self._sentence_at(word.start) for word in self._system_cuts.words]

    def scores(self) -> dict[str, Score]:
        return {name: Score(*map(len, items)) for name, items in self._items().items()}

    def counts_by_sentence(self) -> dict[str, list[Score]]:
        """Return each metric's counts in each gold sentence."""
        counts = {name: list(map(Counter, items)) for name, items in self._items().items()}
        return {
            name: [Score(*(each[sentence] for each in own)) for sentence in range(len(self.gold))]
            for name, own in counts.items()
        }

    def _items(self) -> dict[str, _Items]:
        gold, system = self._gold_cuts, self._system_cuts
        return {
            "Tokens": self._spans(gold.tokens, system.tokens),
            "Words": self._words(lambda _g, _s: True),
            "Sentences": self._spans(gold.sentences, system.sentences),
            "UPOS": self._words(lambda g, s: g.row.upos == s.row.upos),
            "UFeats": self._words(
                lambda g, s: _universal_features(g.row) == _universal_features(s.row)
            ),
            "Lemmas": self._words(lambda g, s: g.row.lemma in (UNSET, s.row.lemma)),
            "LAS": self._words(self._same_attachment),
            "EULAS": self._edges(lambda path: [relation_of(step) for step in path.split(STEP)]),
            "ELAS": self._edges(lambda path: path),
        }

    def _spans(self, gold: list[tuple[int, int]], system: list[tuple[int, int]]) -> _Items:
        sides = (set(gold) & set(system), gold, system)
        return [[self._sentence_at(start) for start, _ in spans] for spans in sides]

    def _words(self, agree: Callable[[Word, Word], bool]) -> _Items:
        correct = [g.sentence for g, s in self._pairs if agree(g, s)]
        return [correct, [word.sentence for word in self.gold_words], self.gold_sentences]

    def _same_attachment(self, g: Word, s: Word) -> bool:
        same_head = g.head is not None and g.head == self.gold_index.get(s.head)
        return same_head and relation_of(g.row.deprel) == relation_of(s.row.deprel)

    def _edges(self, key: Callable[[str], object]) -> _Items:
        correct = [
            g.sentence
            for g, s in self._pairs
            for gold_head, gold_path in g.paths
            for system_head, system_path in s.paths
            if gold_head == self.gold_index.get(system_head) and key(gold_path) == key(system_path)
        ]
        gold = [word.sentence for word in self.gold_words for _ in word.paths]
        placed = zip(self.system_words, self.gold_sentences, strict=True)
        return [correct, gold, [sentence for word, sentence in placed for _ in word.paths]]

    def _sentence_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1


def evaluate(gold: Sequence[Sentence], system: Sequence[Sentence]) -> dict[str, Score]:
    """Both must spell the same text; their sentences, tokens and words may differ."""
    return Comparison(gold, system).scores()


def _words(sentences: Sequence[Sentence]) -> Iterator[Word]:
    before = 0
    for number, sentence in enumerate(sentences):
        index = [ROOT_INDEX, *range(before, before + len(sentence.words))]
        for row, paths in zip(sentence.words, collapse_empty_nodes(sentence), strict=True):
            head = None if row.head is None else index[row.head]
            yield Word(row, head, [(index[source], path) for source, path in paths], number)
        before += len(sentence.words)


def _universal_features(row: Row) -> list[str]:
    features = row.feats.split("|")
    return sorted(pair for pair in features if pair.partition("=")[0] in _UNIVERSAL_FEATURES)
