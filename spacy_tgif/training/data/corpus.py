"""Examples straight from CoNLL-U; spaCy's own Corpus would lose the graphs."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, cycle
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
from spacy_tgif.lang.spelling import plain
from spacy_tgif.models.encoder import CONVENTION
from spacy_tgif.training.data.respelling import Respeller
from spacy_tgif.training.data.sampling import (
    Drawn,
    Passage,
    Stream,
    cut_passages,
    epoch_sizes,
    reshuffled,
    source_of,
)
from spacy_tgif.training.data.splits import sample_words
from spacy_tgif.training.data.typography import Recaser, typeset
from spacy_tgif.training.fingerprints import fingerprint_of
from spacy_tgif.ud.paragraphs import paragraphs, raw_text
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import UNSET, Row

Level = Literal["text", "tokens", "words", "sentences", "tags"]


@registry.readers("spacy_tgif.Paragraphs.v1")
class Paragraphs:
    """Read CoNLL-U for evaluation, one paragraph at a time and in order.

    `level` is what the pipeline is given: raw `text`, gold `tokens`, gold `words`, those in gold
    `sentences`, or those with gold `tags`.
    """

    def __init__(self, path: str | None, level: Level) -> None:
        self.path, self.level = path, level

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return (_example(nlp, passage, self.level) for passage in _read(conllu_files(self.path)))


@registry.readers("spacy_tgif.Passages.v1")
class Passages:
    """Read CoNLL-U for training, as shuffled runs of sentences that are cut afresh for each epoch.

    An epoch has as many gold words as the treebanks do. Every file goes on in the next epoch from
    where it stopped.

    - `path`, `level`: A file or a folder, and what the pipeline is given, as for `Paragraphs`.
    - `silver`, `silver_ratio`: Model-labelled files, and their words for each gold word.
    - `typeset_share`: The share of runs that get curly quotes and dashes.
    - `variant_share`: The share that are respelt, for a tokenizer to learn from.
    - `recasing`: The shares that are read in `upper`, `lower` and `title` case.
    - `language_power`: A language is read in proportion to its words to this power. A file's name
      starts with its language, as in `sv_talbanken-ud-train.conllu`.
    - `other_conventions`: The starts of the names of files whose words are to be learnt without
      their conventions.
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
        recasing: dict[str, float] | None = None,
        language_power: float = 1.0,
        other_conventions: Sequence[str] = (),
    ) -> None:
        self.path, self.level, self.silver = path, level, silver
        self.typeset_share, self.variant_share = typeset_share, variant_share
        self.silver_ratio, self.language_power = silver_ratio, language_power
        self.other_conventions, self._recase = other_conventions, Recaser(recasing or {})
        self._cut = partial(cut_passages, max_sentences=max_sentences, max_words=max_words)

    def __call__(self, nlp: Language) -> Iterator[Example]:
        return self._examples(nlp, self.drawn())

    def drawn(self) -> Iterator[Drawn]:
        """An epoch's passages are drawn at once, and varied as they are needed."""
        drawn = [(name, own) for name, stream in self._streams.items() for own in stream.draw()]
        random.shuffle(drawn)
        return (
            Drawn(self._recase(self._vary(own)), self._convention(name or ""), name is None)
            for name, own in drawn
        )

    def read(self) -> list[Passage]:
        """Return the gold paragraphs."""
        return list(chain.from_iterable(self._sources.values()))

    def gold(self, nlp: Language) -> Iterator[Example]:
        """Every gold sentence once."""
        passages = list(self._cut(self.read()))
        random.shuffle(passages)
        return (_example(nlp, self._vary(passage), self.level) for passage in passages)

    def forms(self) -> Iterator[str]:
        """Those of all words, gold and silver."""
        silver = _read(conllu_files(self.silver)) if self.silver else ()
        sentences = chain.from_iterable(chain(self.read(), silver))
        return (word.form for sentence in sentences for word in sentence.words)

    def sample(self, words: int) -> list[list[str]]:
        """The forms of some gold sentences, from all over the corpus and the same each time."""
        sentences = sample_words(list(chain.from_iterable(self.read())), words)
        return [[plain(word.form) for word in sentence.words] for sentence in sentences]

    @cached_property
    def _sources(self) -> dict[str, list[Passage]]:
        files = tuple(conllu_files(self.path))
        sources = _read_sources(files, fingerprint_of("", [self.path]))
        for start in self.other_conventions:
            if not any(name.startswith(start) for name in sources):
                raise InputError(
                    f"other_conventions: no file's name in {self.path} starts with {start!r}; "
                    "correct it, or leave it out"
                )
        return sources

    @cached_property
    def _streams(self) -> dict[str | None, Stream]:
        """One for each gold file by its name, and one under None for all silver files."""
        sizes = epoch_sizes(self._sources, self.language_power)
        streams: dict[str | None, Stream] = {
            name: Stream(reshuffled(partial(self._cut, own)), sizes[name])
            for name, own in self._sources.items()
        }
        if self.silver:
            silver = self._cut(_read(cycle(conllu_files(self.silver))))
            streams[None] = Stream(silver, self.silver_ratio * sum(sizes.values()))
        return streams

    @cached_property
    def _tags(self) -> set[str]:
        words = (word for own in self.read() for sentence in own for word in sentence.words)
        return set(map(tag_of, words))

    @cached_property
    def _respeller(self) -> Respeller:
        return Respeller(list(chain.from_iterable(self.read())))

    def _convention(self, name: str) -> int:
        starts = enumerate(self.other_conventions, start=1)
        return max((number for number, start in starts if name.startswith(start)), default=0)

    def _examples(self, nlp: Language, drawn: Iterable[Drawn]) -> Iterator[Example]:
        tagger: Any = nlp.get_pipe("tagger") if "tagger" in nlp.pipe_names else None
        tags = tagger and (set(tagger.labels) or self._tags)
        for own in drawn:
            example = _example(nlp, own.passage, self.level)
            if own.convention:
                example.predicted.user_data[CONVENTION] = own.convention
            if tags:
                _keep_tags(example, tags)
            if own.is_silver:
                _drop_lemmas(example)
            yield example

    def _vary(self, passage: Passage) -> Passage:
        if self.variant_share and random.random() < self.variant_share:
            passage = self._respeller(passage)
        if random.random() < self.typeset_share:
            passage = [typeset(sentence) for sentence in passage]
        return passage


def tag_of(word: Row) -> str:
    """What the tagger learns: XPOS, or UPOS in a treebank without that."""
    return word.upos if word.xpos == UNSET else word.xpos


def _keep_tags(example: Example, tags: set[str]) -> None:
    """spaCy's tagger fails on a tag that it was not initialized with."""
    for token in example.reference:
        if token.tag_ not in tags:
            token.tag_ = ""


def _drop_lemmas(example: Example) -> None:
    """A model's lemmas are too often wrong to learn from. The graph keeps them for its labels."""
    for token in example.reference:
        token.lemma = 0


def conllu_files(path: str | None) -> list[Path]:
    """A file, or the .conllu files under a folder."""
    if not path:
        raise InputError("no corpus is given; pass --paths.train FILE and --paths.dev FILE")
    files = sorted(Path(path).rglob("*.conllu")) if Path(path).is_dir() else [Path(path)]
    if not files:
        raise InputError(f"{path}: no .conllu files in this folder")
    return files


@lru_cache(maxsize=1)
def _read_sources(files: tuple[Path, ...], _contents: str) -> dict[str, list[Passage]]:
    """Kept, since spaCy makes a new reader for each callback that asks for the corpus."""
    sources = defaultdict(list)
    for file in files:
        for paragraph in _read([file]):
            sources[source_of(paragraph, file)].append(paragraph)
    return sources


def _read(files: Iterable[Path]) -> Iterator[Passage]:
    for file in files:
        found = False
        for paragraph in paragraphs(read_sentences(file)):
            found = True
            yield paragraph
        if not found:
            raise InputError(f"{file}: no sentences in this file")


def _example(nlp: Language, passage: Passage, level: Level) -> Example:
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
