"""What a treebank's columns have to teach."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_tgif.doc.boundaries import MAX_SENTENCE_WORDS
from spacy_tgif.errors import InputError
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import UNSET, Dependency, NodeId, Sentence

OPTIONAL_COLUMNS = {
    "LEMMA": "the pipeline will have no lemmatizer",
    "UPOS": "the pipeline will have no tagger or morphologizer",
    "XPOS": "token.tag_ will repeat UPOS",
    "FEATS": "token.morph will be empty",
}


def filled_columns(sentences: Iterable[Sentence]) -> set[str]:
    """Those of the optional columns in which some word has a value."""
    filled: set[str] = set()
    for sentence in sentences:
        for column in OPTIONAL_COLUMNS.keys() - filled:
            if any(getattr(word, column.lower()) != UNSET for word in sentence.words):
                filled.add(column)
        if len(filled) == len(OPTIONAL_COLUMNS):
            break
    return filled


def read_trees(path: Path) -> list[Sentence]:
    """Read a treebank file, and refuse it unless every sentence has a tree to learn from."""
    sentences = list(read_sentences(path))
    check_trees(sentences, path)
    return sentences


def check_trees(sentences: Sequence[Sentence], path: Path) -> None:
    if not sentences:
        raise InputError(f"{path}: no sentences in this file")
    for sentence in sentences:
        place = f"{path}:{sentence.line}"
        if len(sentence.words) > MAX_SENTENCE_WORDS:
            raise InputError(
                f"{place}: this sentence has {len(sentence.words)} words, and the limit is "
                f"{MAX_SENTENCE_WORDS}; split or remove it"
            )
        for word in sentence.words:
            if not word.is_attached:
                raise InputError(
                    f"{place}: word {word.id} of this sentence has no HEAD or DEPREL; "
                    "annotate it, or remove the sentence"
                )


def use_basic_trees(sentences: Iterable[Sentence]) -> None:
    """Make each sentence's tree its graph."""
    for sentence in sentences:
        for word in sentence.words:
            word.deps = [Dependency(NodeId(word.head or 0), word.deprel)]
