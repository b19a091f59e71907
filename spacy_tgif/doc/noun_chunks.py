"""`doc.noun_chunks` over UD's labels."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from spacy_tgif.doc.words import continues_token, true_form
from spacy_tgif.errors import InputError
from spacy_tgif.lang.folders import language_words
from spacy_tgif.lang.spelling import folded
from spacy_tgif.ud.labels import relation_of

_BEFORE_NOUN = frozenset({"amod", "compound", "det", "nmod", "nummod"})
_REST_OF_NAME = frozenset({"flat", "goeswith"})
_INSIDE_CHUNK = frozenset({"amod", "compound", "det", "fixed", "nummod", *_REST_OF_NAME})


def noun_chunker(vocab: Vocab) -> Any:
    """Return spaCy's chunker for the language, if that reads UD's labels, or else ours."""
    own: Any = vocab.get_noun_chunks
    if isinstance(own, _AroundContractions):
        return own
    reads_ud = own is not None and not language_words(vocab.lang).tags.spacy_has_other_labels
    return _AroundContractions(own if reads_ud else noun_chunks)


@dataclass(frozen=True)
class _AroundContractions:
    """A chunker whose chunks hold no piece of a contraction, such as the "u" of French "au".

    A chunk loses such pieces at its ends. If nothing else is left, it takes the whole contraction.
    """

    chunker: Callable[[Doc | Span], Iterable[tuple[int, int, int]]]

    def __call__(self, span: Doc | Span) -> Iterator[tuple[int, int, int]]:
        doc = span.doc
        taken, last = (span.start, span.end) if isinstance(span, Span) else (0, len(span))
        for start, end, label in self.chunker(span):
            opening, closing = _contraction_at(doc[start]), _contraction_at(doc[end - 1])
            left = start if opening.start == start else opening.stop
            right = end if closing.stop == end else closing.start
            if left >= right:
                is_spelt = _is_spelt(doc[start:end])
                left, right = (start, end) if is_spelt else (opening.start, closing.stop)
            if taken <= left and right <= last:
                taken = right
                yield left, right, label


def _contraction_at(token: Token) -> range:
    """Return the Tokens of a multi-word token that its words do not spell, or else this one."""
    doc, start, stop = token.doc, token.i, token.i + 1
    while start > 0 and continues_token(doc[start]):
        start -= 1
    while stop < len(doc) and continues_token(doc[stop]):
        stop += 1
    return range(token.i, token.i + 1) if _is_spelt(doc[start:stop]) else range(start, stop)


def _is_spelt(span: Span) -> bool:
    return all(folded(true_form(token)) == folded(token.text) for token in span)


def noun_chunks(span: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Yield each noun or pronoun with the modifiers before it, and the rest of its name."""
    if not span.doc.has_annotation("DEP"):
        raise InputError("noun chunks need the basic tree; enable tgif_parser")
    label = span.doc.vocab.strings.add("NP")
    chunks: list[tuple[int, int]] = []
    for token in span:
        if token.pos_ in ("NOUN", "PROPN", "PRON") and relation_of(token.dep_) not in _INSIDE_CHUNK:
            start, end = _bounds(token)
            while chunks and chunks[-1][0] >= start:  # "Ada" is part of "Ada's boat".
                chunks.pop()
            if not chunks or chunks[-1][1] <= start:
                chunks.append((start, end))
    first, last = (span.start, span.end) if isinstance(span, Span) else (0, len(span))
    return ((start, end, label) for start, end in chunks if first <= start and end <= last)


def _bounds(noun: Token) -> tuple[int, int]:
    starts = [noun.i]
    for child in noun.lefts:
        relation = relation_of(child.dep_)
        if relation in _BEFORE_NOUN:
            starts.append(child.left_edge.i)
        elif relation in ("case", "cop"):  # What comes before these is outside the phrase.
            starts = [noun.i]
    name = [child.i for child in noun.rights if relation_of(child.dep_) in _REST_OF_NAME]
    return min(starts), max([noun.i, *name]) + 1
