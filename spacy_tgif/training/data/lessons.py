"""A batch of the parser stage as plain arrays, which another process can prepare."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.lang.spelling import plain
from spacy_tgif.models.torch.batching import length_groups
from spacy_tgif.models.torch.graph_loss import UNKNOWN_LABEL, GoldEdges, edge_rows
from spacy_tgif.models.torch.pretrained_encoder import Reading
from spacy_tgif.models.torch.word_encoder import window_readings
from spacy_tgif.models.torch.word_pieces import WordPieces
from spacy_tgif.pipeline.gold import has_tree
from spacy_tgif.pipeline.morphologizer import bundle_of
from spacy_tgif.pipeline.parser.tree_graph import TreeGraph
from spacy_tgif.training.data.corpus import tag_of
from spacy_tgif.training.data.sampling import Drawn
from spacy_tgif.ud.sentence import Row, Sentence

_Integers = NDArray[np.int64]
_NO_EDGES = GoldEdges([], [], [])
_HIDDEN = ""  # It has no pieces, so the encoder reads the one for unknown text.


class Group(NamedTuple):
    """Sentences of similar length."""

    rows: _Integers  # (sentence, word): places among the lesson's words, padded with 0.
    lengths: _Integers
    edges: list[_Integers]  # The gold ones, as `edge_rows` gives them.


class Lesson(NamedTuple):
    readings: list[list[Reading]]  # For each encoder.
    answers: dict[str, _Integers]  # For each classifier and word, a label or UNKNOWN_LABEL.
    follows: NDArray[np.bool_]  # Whether a word has another before it in its passage.
    groups: list[Group]


@dataclass(frozen=True)
class LessonMaker:
    """`encoders` have their pieces, window and stride, and `labels` are each tagger's columns."""

    encoders: list[tuple[WordPieces, int, int]]
    labels: dict[str, dict[str, int]]
    parser: TreeGraph
    word_dropout: float
    group_words: int

    def __call__(self, batch: Sequence[Drawn]) -> Lesson:
        sentences = [sentence for drawn in batch for sentence in drawn.passage]
        forms = [
            [self._form(word) for sentence in drawn.passage for word in sentence.words]
            for drawn in batch
        ]
        conventions = [drawn.convention for drawn in batch]
        words = [word for sentence in sentences for word in sentence.words]
        answers = {
            name: [columns.get(_LABEL_OF[name](word), UNKNOWN_LABEL) for word in words]
            for name, columns in self.labels.items()
        }
        # A sentence that no one has labelled may have been cut by a rule.
        answers["tgif_senter"] = [
            UNKNOWN_LABEL if word.head is None else word.id.word == 1 for word in words
        ]
        return Lesson(
            [list(window_readings(forms, *encoder, conventions)) for encoder in self.encoders],
            {name: np.array(own, dtype=np.int64) for name, own in answers.items()},
            np.concatenate([np.arange(len(own)) > 0 for own in forms]),
            self._groups(sentences),
        )

    def _form(self, word: Row) -> str:
        return _HIDDEN if random.random() < self.word_dropout else plain(word.form)

    def _groups(self, sentences: Sequence[Sentence]) -> list[Group]:
        sizes = [len(sentence.words) for sentence in sentences]
        starts, lengths = np.array([*accumulate(sizes, initial=0)]), np.array(sizes)
        gold = [self.parser.gold_edges(own) if has_tree(own) else _NO_EDGES for own in sentences]
        groups = []
        for own in length_groups(sizes, least=self.group_words, most=8 * self.group_words):
            places = np.arange(lengths[own].max())
            rows = np.where(places < lengths[own, None], starts[own, None] + places, 0)
            groups.append(Group(rows, lengths[own], edge_rows([gold[index] for index in own])))
        return groups


_LABEL_OF: dict[str, Callable[[Row], str]] = {
    "tagger": tag_of,
    "morphologizer": lambda word: bundle_of(word.upos, word.feats),
}
TAGGERS = tuple(_LABEL_OF)
