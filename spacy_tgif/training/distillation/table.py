"""Treebanks as columns of numbers, with their graphs already in the form that the parser learns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.schemes.lexicalisation import Lexicaliser
from spacy_tgif.schemes.tree_graph import encode_graph
from spacy_tgif.text.spelling import plain
from spacy_tgif.ud.sentence import UNSET, Row, Sentence

# A head is a word's number in its sentence. The columns in `_STRINGS` index the table's strings.
_WORD = np.dtype(
    [(name, "i4") for name in ("form", "tag", "bundle", "head", "label", "tree_head", "tree_label")]
)
_EXTRA_EDGE = np.dtype([(name, "i4") for name in ("word", "head", "label")])
_SENTENCE = np.dtype([("length", "i4"), ("starts_paragraph", "?"), ("file", "i4")])
_STRINGS = ("form", "tag", "bundle", "label", "tree_label")


@dataclass
class Table:
    """`extra_edges` are those outside the spanning tree, in the order of their dependents."""

    words: NDArray[Any]
    extra_edges: NDArray[Any]
    sentences: NDArray[Any]
    strings: list[str]

    @classmethod
    def encode(cls, sentences: Iterable[Sentence], lexicaliser: Lexicaliser) -> "Table":
        code: dict[str, int] = defaultdict(count().__next__)
        words: list[tuple[int, ...]] = []
        extra_edges: list[tuple[int, ...]] = []
        bounds: list[tuple[int, ...]] = []
        for sentence in sentences:
            graph = encode_graph(sentence, lexicaliser)
            extra_edges += [
                (len(words) + dependent - 1, head, code[label])
                for (dependent, head), label in sorted(graph.labels.items())
                if graph.tree[dependent] != head
            ]
            for number, word in enumerate(sentence.words, start=1):
                tags = code[plain(word.form)], code[_tag(word)], code[_bundle(word)]
                tree = graph.tree[number], code[graph.labels[number, graph.tree[number]]]
                words.append((*tags, word.head or 0, code[word.deprel], *tree))
            bounds.append((len(sentence.words), sentence.starts_paragraph or not bounds, 0))
        return cls(
            np.array(words, _WORD),
            np.array(extra_edges, _EXTRA_EDGE),
            np.array(bounds, _SENTENCE),
            list(code),
        )

    @classmethod
    def join(cls, tables: Sequence["Table"]) -> "Table":
        """One table, whose `file` column says which of `tables` a sentence came from."""
        code: dict[str, int] = defaultdict(count().__next__)
        parts, words_before = [], 0
        for file, table in enumerate(tables):
            codes = np.array([code[string] for string in table.strings])
            words, edges, sentences = map(
                np.copy, (table.words, table.extra_edges, table.sentences)
            )
            for column in _STRINGS:
                words[column] = codes[words[column]]
            edges["label"] = codes[edges["label"]]
            edges["word"] += words_before
            sentences["file"] = file
            words_before += len(words)
            parts.append((words, edges, sentences))
        words, edges, sentences = map(np.concatenate, zip(*parts, strict=True))
        return cls(words, edges, sentences, list(code))

    @property
    def file_of_words(self) -> NDArray[np.int32]:
        return np.repeat(self.sentences["file"], self.sentences["length"])

    def counts(self, column: str, files: Sequence[int]) -> dict[str, int]:
        """How often each string is in a column of these files. `tree_label` counts all edges."""
        is_counted = np.isin(self.file_of_words, files)
        codes = self.words[column][is_counted]
        if column == "tree_label":
            extra = self.extra_edges
            codes = np.append(codes, extra["label"][is_counted[extra["word"]]])
        found = zip(*np.unique(codes, return_counts=True), strict=True)
        return dict(sorted((self.strings[code], int(times)) for code, times in found))


def _tag(word: Row) -> str:
    return word.upos if word.xpos == UNSET else word.xpos


def _bundle(word: Row) -> str:
    """The label that spaCy's morphologizer has for the word."""
    features = [] if word.feats == UNSET else word.feats.split("|")
    return "|".join(sorted([*features, f"POS={word.upos}"], key=lambda pair: pair.split("=")[0]))
