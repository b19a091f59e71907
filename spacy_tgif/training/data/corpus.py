"""Examples straight from CoNLL-U; spaCy's own Corpus would lose the graphs."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any, Literal

from spacy.attrs import MORPH, POS
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_tgif.doc.boundaries import copy_boundaries
from spacy_tgif.doc.conversion import gold_doc, token_spans, word_doc
from spacy_tgif.doc.stages import text_doc, token_doc
from spacy_tgif.errors import InputError
from spacy_tgif.training.data.respelling import Respeller
from spacy_tgif.training.data.typography import typeset
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import UNSET, Sentence

Level = Literal["text", "tokens", "words", "sentences", "tags"]
_Passage = Sequence[Sentence]


@registry.readers("spacy_tgif.Paragraphs.v1")
class Paragraphs:
    """One Example for each paragraph, in order: for evaluation.

    `level` is what the predicted Docs are given: "text", gold "tokens", gold "words", those in
    gold "sentences", or those with gold "tags".
    """

    def __init__(self, path: str | None, level: Level) -> None:
        self.path, self.level = path, level

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (_example(nlp, passage, self.level) for passage in _read(conllu_files(self.path)))


@registry.readers("spacy_tgif.Passages.v1")
class Passages:
    """Shuffled runs of sentences, cut afresh for each epoch: for training.

    `silver` is streamed in between, `silver_ratio` words for each gold word, and goes on in the
    next epoch from where it stopped. `typeset_share` of the passages get curly quotes and dashes.
    `variant_share` of them are respelt, and keep only their tokens and words: see `Respeller`.
    """

    def __init__(
        self,
        path: str | None,
        level: Level,
        max_sentences: int,
        max_words: int,
        typeset_share: float,
        silver: str | None = None,
        silver_ratio: float = 1.0,
        variant_share: float = 0.0,
    ) -> None:
        self.path, self.level, self.typeset_share = path, level, typeset_share
        self.max_sentences, self.max_words = max_sentences, max_words
        self.variant_share = variant_share
        self.silver_ratio = silver_ratio if silver else 0.0
        silver_files = cycle(conllu_files(silver) if silver else [])
        self._silver = (each for paragraph in _read(silver_files) for each in self._cut(paragraph))

    def __call__(self, nlp: Language) -> Iterator[Example]:
        tagger: Any = nlp.get_pipe("tagger") if "tagger" in nlp.pipe_names else None
        tags = set(tagger.labels if tagger else ()) or self._tags
        silver_owed = 0.0
        for example in self.gold(nlp):
            yield _keep_tags(example, tags)
            silver_owed += self.silver_ratio * len(example.reference)
            while silver_owed > 0:
                silver = self._example(nlp, next(self._silver))
                silver_owed -= len(silver.reference)
                yield _drop_lemmas(_keep_tags(silver, tags))

    def gold(self, nlp: Language) -> Iterator[Example]:
        passages = [passage for paragraph in self._paragraphs for passage in self._cut(paragraph)]
        random.shuffle(passages)
        return (self._example(nlp, passage) for passage in passages)

    @cached_property
    def _paragraphs(self) -> list[_Passage]:
        return list(_read(conllu_files(self.path)))

    @cached_property
    def _tags(self) -> set[str]:
        words = (word for own in self._paragraphs for sentence in own for word in sentence.words)
        return {word.upos if word.xpos == UNSET else word.xpos for word in words}

    @cached_property
    def _respeller(self) -> Respeller:
        return Respeller([sentence for own in self._paragraphs for sentence in own])

    def _example(self, nlp: Language, passage: _Passage) -> Example:
        if self.variant_share and random.random() < self.variant_share:
            passage = self._respeller(passage)
        if random.random() < self.typeset_share:
            passage = [typeset(sentence) for sentence in passage]
        return _example(nlp, passage, self.level)

    def _cut(self, paragraph: _Passage) -> Iterator[_Passage]:
        passage: list[Sentence] = []
        wanted = words = 0
        for sentence in paragraph:
            if passage and (len(passage) == wanted or words + len(sentence.words) > self.max_words):
                yield passage
                passage = []
            if not passage:
                wanted, words = random.randint(1, self.max_sentences), 0
            passage.append(sentence)
            words += len(sentence.words)
        yield passage


def _keep_tags(example: Example, tags: set[str]) -> Example:
    """spaCy's tagger fails on a tag that it was not initialized with."""
    for token in example.reference:
        if token.tag_ not in tags:
            token.tag_ = ""
    return example


def _drop_lemmas(example: Example) -> Example:
    """A model's lemmas are too often wrong to learn from. The graph keeps them for its labels."""
    for token in example.reference:
        token.lemma = 0
    return example


def conllu_files(path: str | None) -> list[Path]:
    """A file, or the .conllu files under a folder."""
    if not path:
        raise InputError("no corpus is given; pass --paths.train FILE and --paths.dev FILE")
    files = sorted(Path(path).rglob("*.conllu")) if Path(path).is_dir() else [Path(path)]
    if not files:
        raise InputError(f"{path}: no .conllu files in this folder")
    return files


def _read(files: Iterable[Path]) -> Iterator[_Passage]:
    for file in files:
        found = False
        for paragraph in paragraphs(read_sentences(file)):
            found = True
            yield paragraph
        if not found:
            raise InputError(f"{file}: no sentences in this file")


def _example(nlp: Language, passage: _Passage, level: Level) -> Example:
    reference = gold_doc(nlp.vocab, passage)
    # spaCy's tagger cannot train without tags, and many treebanks have no XPOS.
    for token in reference:
        if not token.tag:
            token.tag_ = token.pos_
    if level == "text":
        return Example(text_doc(nlp.vocab, raw_text(passage)), reference)
    if level == "tokens":
        return Example(token_doc(nlp.vocab, raw_text(passage), token_spans(passage)), reference)
    doc = word_doc(nlp.vocab, passage)
    if level == "sentences":
        copy_boundaries(reference, doc)
    if level == "tags":
        tags: Any = reference.to_array([POS, MORPH])
        doc.from_array([POS, MORPH], tags)
    return Example(doc, reference)
