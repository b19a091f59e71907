"""The metrics of the IWPT 2021 shared task."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import NamedTuple

from spacy_tgif.ud.alignment import Segmentation, align_words
from spacy_tgif.ud.labels import relation_of
from spacy_tgif.ud.paths import STEP, collapse_empty_nodes
from spacy_tgif.ud.sentence import UNSET, Row, Sentence

_ROOT = -1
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


class _Word(NamedTuple):
    """Heads are indices among all the file's words."""

    row: Row
    head: int | None
    paths: list[tuple[int, str]]


def evaluate(gold: Sequence[Sentence], system: Sequence[Sentence]) -> dict[str, Score]:
    """Both must spell the same text; their sentences, tokens and words may differ."""
    gold_cuts, system_cuts = Segmentation(gold), Segmentation(system)
    aligned = align_words(gold_cuts, system_cuts)
    golds, systems = list(_words(gold)), list(_words(system))
    pairs = [(golds[g], systems[s]) for s, g in aligned.items()]
    gold_index: dict[int | None, int] = {_ROOT: _ROOT}
    gold_index.update(aligned.items())

    def words(agree: Callable[[_Word, _Word], bool]) -> Score:
        return Score(sum(agree(*pair) for pair in pairs), len(golds), len(systems))

    def same_attachment(g: _Word, s: _Word) -> bool:
        same_head = g.head is not None and g.head == gold_index.get(s.head)
        return same_head and relation_of(g.row.deprel) == relation_of(s.row.deprel)

    def edges(key: Callable[[str], object]) -> Score:
        correct = sum(
            gold_head == gold_index.get(system_head) and key(gold_path) == key(system_path)
            for g, s in pairs
            for gold_head, gold_path in g.paths
            for system_head, system_path in s.paths
        )
        return Score(correct, *(sum(len(w.paths) for w in side) for side in (golds, systems)))

    return {
        "Tokens": overlap(gold_cuts.tokens, system_cuts.tokens),
        "Words": words(lambda _g, _s: True),
        "Sentences": overlap(gold_cuts.sentences, system_cuts.sentences),
        "UPOS": words(lambda g, s: g.row.upos == s.row.upos),
        "UFeats": words(lambda g, s: _universal_features(g.row) == _universal_features(s.row)),
        "Lemmas": words(lambda g, s: g.row.lemma in (UNSET, s.row.lemma)),
        "LAS": words(same_attachment),
        "EULAS": edges(lambda path: [relation_of(step) for step in path.split(STEP)]),
        "ELAS": edges(lambda path: path),
    }


def _words(sentences: Sequence[Sentence]) -> Iterator[_Word]:
    before = 0
    for sentence in sentences:
        index = [_ROOT, *range(before, before + len(sentence.words))]
        for row, paths in zip(sentence.words, collapse_empty_nodes(sentence), strict=True):
            head = None if row.head is None else index[row.head]
            yield _Word(row, head, [(index[source], path) for source, path in paths])
        before += len(sentence.words)


def _universal_features(row: Row) -> list[str]:
    features = row.feats.split("|")
    return sorted(pair for pair in features if pair.partition("=")[0] in _UNIVERSAL_FEATURES)
