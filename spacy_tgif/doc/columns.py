"""CoNLL-U's columns and a Token's attributes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, TAG
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Span, Token

from spacy_tgif.doc.boundaries import STARTS, token_boundaries
from spacy_tgif.doc.records import PackedSentence
from spacy_tgif.doc.words import Words
from spacy_tgif.lang.spelling import canonical
from spacy_tgif.ud.sentence import UNSET, Row
from spacy_tgif.ud.trees import lineage

Tags = tuple[str, str, str, str]

# A string has the same hash in every vocabulary, so all Docs can share this.
_TAGS: dict[tuple[int, ...], Tags] = {}
_MOST_TAGS = 20_000


def copy_tags_to_token(row: Row, token: Token) -> None:
    if row.lemma != UNSET or row.form == UNSET:
        token.lemma_ = row.lemma
    if row.upos in IDS:
        token.pos_ = row.upos
    if row.xpos != UNSET:
        token.tag_ = row.xpos
    token.set_morph(row.feats)  # type: ignore[attr-defined]


def token_tags(span: Doc | Span) -> list[Tags]:
    """Return each Token's LEMMA, UPOS, XPOS and FEATS, with "" for those that are not set."""
    columns = span.to_array([LEMMA, POS, TAG, MORPH])  # type: ignore[union-attr]
    return [_TAGS.get(key) or _spell(key, span) for key in zip(*columns.T.tolist(), strict=True)]


def tags_of_token(token: Token) -> Tags:
    """Return what `token_tags` does for one Token, and sooner."""
    key = (token.lemma, token.pos, token.tag, token.morph.key)  # type: ignore[attr-defined]
    return _TAGS.get(key) or _spell(key, token)


def _spell(hashes: tuple[int, ...], span: Doc | Span | Token) -> Tags:
    if len(_TAGS) > _MOST_TAGS:
        _TAGS.clear()
    lemma, upos, xpos, morph = map(span.vocab.strings.__getitem__, hashes)
    tags = _TAGS[hashes] = canonical(lemma), upos, _unspaced(xpos), ud_features(_unspaced(morph))
    return tags


def _unspaced(tag: str) -> str:
    """CoNLL-U allows no whitespace in a tag, and a tab or a line end would break the row."""
    return "_".join(tag.split())


@lru_cache(maxsize=4096)
def ud_features(morph: str) -> str:
    """UD sorts features without regard to case (`Number` before `NumType`); spaCy does not."""
    return "|".join(sorted(morph.split("|"), key=str.lower))


def set_trees(doc: Doc, words: Words, sentences: Iterable[PackedSentence]) -> None:
    """Set the Tokens' heads and labels from sentences that cover all the Doc's words."""
    heads = _whitespace_heads(doc, set(words.tokens))
    labels = ["ROOT" if head == token else "dep" for token, head in enumerate(heads)]
    start = 0
    for sentence in sentences:
        tokens = words.tokens[start : start + len(sentence.heads)]
        for word in _deepest_first(sentence.heads, tokens):
            token, head = tokens[word], sentence.heads[word]
            heads[token] = tokens[head - 1] if head else token
            labels[token] = sentence.labels[word] if head else "ROOT"
        start += len(tokens)
    hashes = {label: doc.vocab.strings.add(label) for label in set(labels)}
    distances = [(head - token) % 2**64 for token, head in enumerate(heads)]
    columns: Any = np.array([distances, [hashes[label] for label in labels]], dtype=np.uint64)
    doc.from_array([HEAD, DEP], columns.T)


def _deepest_first(heads: Sequence[int | None], tokens: Sequence[int]) -> Iterable[int]:
    """A Token that carries several words attaches as the highest does, which makes no cycle."""
    if len(set(tokens)) == len(tokens):
        return range(len(tokens))
    tree = [0, *(head or 0 for head in heads)]
    return sorted(range(len(tokens)), key=lambda word: -len(lineage(tree, word + 1)))


def _whitespace_heads(doc: Doc, word_tokens: set[int]) -> list[int]:
    """Whitespace hangs from the word before it in its sentence, or else from the first word."""
    heads = list(range(len(doc)))
    if len(word_tokens) < len(doc):
        starts = np.flatnonzero(token_boundaries(doc) == STARTS).tolist()
        for start, end in pairwise([*starts, len(doc)]):
            head = next((token for token in range(start, end) if token in word_tokens), start)
            for token in range(start, end):
                head = heads[token] = token if token in word_tokens else head
    return heads
