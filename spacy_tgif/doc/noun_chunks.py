"""`doc.noun_chunks` over UD's labels."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from spacy_tgif.errors import InputError
from spacy_tgif.ud.labels import relation_of

_BEFORE_NOUN = frozenset({"amod", "compound", "det", "nmod", "nummod"})
_REST_OF_NAME = frozenset({"flat", "goeswith"})
_INSIDE_CHUNK = frozenset({"amod", "compound", "det", "fixed", "nummod", *_REST_OF_NAME})


def noun_chunker(vocab: Vocab) -> Any:
    """spaCy's English chunker expects another scheme's labels; most of its others read UD's."""
    own = vocab.get_noun_chunks
    return noun_chunks if own is None or vocab.lang == "en" else own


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
