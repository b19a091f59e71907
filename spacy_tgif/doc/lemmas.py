"""Lemmas that come late, when a Doc may already have its graph."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_tgif.doc.conversion import own_sentences, store_sentences, unparsed_sentences
from spacy_tgif.doc.words import words_of
from spacy_tgif.parsing.empty_nodes import COPY_OF
from spacy_tgif.ud.sentence import Row


def word_rows(doc: Doc) -> list[Row]:
    """The form and tags of each word."""
    words = words_of(doc)
    sentences = own_sentences(doc, words) or unparsed_sentences(doc, words, [range(len(words))])
    return [row for sentence in sentences for row in sentence.words]


def set_lemmas(doc: Doc, lemmas: Sequence[str]) -> None:
    """One for each word. A Token takes its first word's."""
    words = words_of(doc)
    for token, lemma in zip(reversed(words.tokens), reversed(lemmas), strict=True):
        doc[token].lemma_ = lemma
    if sentences := own_sentences(doc, words):
        remaining = iter(lemmas)
        for sentence in sentences:
            for word in sentence.words:
                word.lemma = next(remaining)
            originals = {f"{COPY_OF}{word.id}": word for word in sentence.words}
            for node in sentence.empty_nodes:
                node.lemma = originals.get(node.misc, node).lemma
        store_sentences(doc, words, sentences)
